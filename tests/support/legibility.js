// What a player could not read on the screen as it now is. It looks only at what the browser has drawn.

(() => {
  const PARTS = `.bar button, .title, .banner p, .banner > button, .place .row, .dealer, .plate, .note, .pot, .price,
    .pile, .board, .caption > span, .reopen button, .result, .cue, .guide, .controls > .buttons > *, .set, .tray,
    .setter > .buttons > *, .coach, .viewer input, .viewer .buttons > *`;
  const [SMALLEST, SLACK] = [11, 1];
  // In hundredths of a card's width: the corners of its rank and suit, and of a wild card's star.
  const INDEX = [[6, 12], [41, 12], [41, 42], [10, 76], [35, 76]];
  const STAR = [[12, 105], [33, 105]];

  const screenInUse = () => document.querySelector(".viewer") ?? document.querySelector(".room");
  const all = (selector) => [...screenInUse().querySelectorAll(selector)].filter(isShown);
  const boxOf = (it) => it.getBoundingClientRect();
  const nameOf = (it) => `${it.className || it.tagName} "${it.textContent.slice(0, 40)}"`;
  const isShown = (it) =>
    boxOf(it).width > 0 &&
    boxOf(it).height > 0 &&
    it.checkVisibility({ visibilityProperty: true }) &&
    !it.closest(".unseen");
  const inside = (box, outer, slack = SLACK) =>
    box.left >= outer.left - SLACK &&
    box.right <= outer.right + SLACK &&
    box.top >= outer.top - slack &&
    box.bottom <= outer.bottom + slack;
  const meet = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > SLACK;

  function* overlaps() {
    const parts = all(PARTS).filter((it) => it.textContent || it.matches(".row, input"));
    const boxes = parts.map(boxOf);
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    for (const [at, part] of parts.entries()) {
      const felt = part.closest(".felt");
      if (!inside(boxes[at], felt ? boxOf(felt) : screen)) yield `out of bounds: ${nameOf(part)}`;
      for (const [before, other] of parts.slice(0, at).entries())
        if (meet(boxes[at], boxes[before]) && !other.contains(part)) yield `${nameOf(part)} overlaps ${nameOf(other)}`;
    }
    for (const it of all(".around-seats, .middle")) if (it.scrollHeight > it.clientHeight + SLACK) yield `scrolls: ${it.className}`;
  }

  function* texts() {
    const walker = document.createTreeWalker(screenInUse(), NodeFilter.SHOW_TEXT);
    const range = new Range();
    while (walker.nextNode()) {
      const holder = walker.currentNode.parentElement;
      if (!walker.currentNode.data.trim() || !isShown(holder) || holder.closest(".talk")) continue;
      const size = Number.parseFloat(getComputedStyle(holder).fontSize);
      const drawn = holder.getScreenCTM ? size * Math.hypot(holder.getScreenCTM().a, holder.getScreenCTM().b) : size;
      if (drawn < SMALLEST - 0.01) yield `${drawn.toFixed(1)} px: ${walker.currentNode.data}`;
      if (holder.getScreenCTM) continue;
      range.selectNodeContents(walker.currentNode);
      // The result scrolls up and down, so there it is each entry that must hold its words.
      for (const bounds of [holder.closest("bdi"), holder.closest(`li, .contest, details, .result-body > *, ${PARTS}`)])
        if (bounds && !inside(boxOf(range), boxOf(bounds), 3)) yield `cut: ${nameOf(holder)}`;
    }
  }

  function* indexes() {
    for (const card of all(".row .card:not(.back), .set .card")) {
      const { left, top, width } = boxOf(card);
      if (card.closest(".result, .on-forehead")) continue;
      for (const [x, y] of card.closest(".wild") ? [...INDEX, ...STAR] : INDEX)
        if (!card.contains(document.elementFromPoint(left + (x * width) / 100, top + (y * width) / 100)))
          yield `covered: ${card.dataset.card}`;
    }
  }

  function* seats() {
    const names = all(".plate .name").map((it) => it.textContent);
    if (new Set(names).size < names.length) yield `alike: ${names}`;
    if (document.querySelector(".nearest .place") && !all(".nearest .plate").length) yield "no own nameplate";
    if (document.querySelector(".nearest .card") && !all(".dock .card").length) yield "no own cards";
    if (document.querySelector(".place") && !all(".seats, .result").length) yield "no other players";
  }

  window.illegible = () => [...overlaps(), ...texts(), ...indexes(), ...seats()];
})();
