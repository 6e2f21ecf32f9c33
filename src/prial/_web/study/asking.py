"""A spot as it is tapped or typed in: what has been told, what may come next, and its odds."""

from dataclasses import asdict

from prial._cards import PIPS, Cards, high_first
from prial._coach.questions import Question, score_range
from prial._coach.real_table import ME, SKIPPED, Unfinished, rebuilt
from prial._coach.sights import OWN, Sight, seat_called, seat_name
from prial._coach.tapping import followed, may_turn_up, view_at
from prial._coach.telling import Telling
from prial._coach.walking import SKIP, Ended, Tap, Walk
from prial._engine.choices import Pick, Swap
from prial._engine.events import known, write_masked
from prial._engine.legal import choices_of
from prial._engine.rules import rules_for
from prial._engine.view import View, knowledge_of
from prial._errors import PrialError
from prial._narration.phrases import spaced
from prial._odds import name_so_far, odds_of
from prial._steps.dealt import grows, second_half
from prial._web.data import Json
from prial._web.scene.cards import wilds_in_hand
from prial._web.scene.prompts import prompt
from prial._web.study.coaching import advice_on
from prial._words import all_of, capital, chips

USUAL = "three-card-brag"  # which the page starts with, and so may not have been meant


def written(question: Question) -> Json:
    """As the page sends it."""
    rules, *_ = question
    game = {"game": dict(rules.house_recipe or {}) or rules.id, "options": rules.values}
    return game | {name: it for name, it in question._asdict().items() if name != "rules"}


def retold(question: Question, text: str, step: str | None = None) -> tuple[Question, list[str]]:
    """The question that the text tells, as far as it goes, and what had to be assumed."""
    telling, assumed = Telling(), list[str]()
    telling.add_all(text)
    if not telling.game and question.rules.id == USUAL and (guess := telling.game_by_size()):
        telling.game, *assumed = guess
    question = _at_the_table_told(question, telling)
    story = telling.story(question.setup(), step)
    is_found = any(map(ME.match, story.actions)) or (story.actions and not question.seat)
    try:
        walk, _, _, more = rebuilt(story, None if is_found and not telling.seat else question.seat)
    except (Unfinished, Ended) as fault:
        walk, more = fault.walk, story.assumed
    early = [
        f"{place} {card}"
        for place, cards in story.cards.items()
        for card in cards
        if card not in walk.named
    ]
    taps = [*(tap.text for tap in walk.taps), *early]
    return question._replace(seat=walk.seat, taps=taps), [*assumed, *more]


def _at_the_table_told(question: Question, telling: Telling) -> Question:
    rules = question.rules
    if telling.game and telling.game != rules.id:
        rules = rules_for(telling.game, {})
        question = question._replace(pot=None, scores=None)
    if telling.wild:
        rules = rules_for(rules.reference(), {**rules.values, "wild": telling.wild})
    players = telling.players or min(len(question.stacks), rules.players[-1])
    if players != len(question.stacks):
        question = question._replace(stacks=[question.stacks[0]] * players, seat=0, scores=None)
    return question._replace(
        rules=rules,
        stacks=question.stacks if telling.chips is None else [telling.chips] * players,
        seat=seat_called(telling.seat, players) if telling.seat else question.seat,
        pot=question.pot if telling.pot is None else telling.pot,
    )


def spot(question: Question, told: str | None) -> Json:
    question, assumed = retold(question, told) if told else (question, [])
    (walk, early, rest, fault, surprise), rules = followed(question), question.rules
    taps = [*(tap.text for tap in walk.taps), *early, *rest]
    found: Json = {
        "question": written(question._replace(taps=taps)),
        "assumed": " ".join(it for it in assumed if it != SKIPPED),
        "taps": [_tap(walk, tap) for tap in walk.taps],
        "early": len(early),
        "fault": fault,
        "pack": write_masked(rules.pack),
        "carries_over": rules.carries_over,
        "next": _next(walk, surprise[1] if surprise else ()),
        "surprise": surprise and _cards(walk, *surprise),
        "odds": _odds_depend_on(walk),
    }
    if score := rules.score:
        allowed = score_range(rules)
        found["score"] = {"name": score.many, "start": score.start}
        found["score"] |= {"min": allowed[0], "max": allowed[-1]}
    return found


def _tap(walk: Walk, tap: Tap) -> Json:
    is_mine = tap.seat == walk.seat
    who = "You" if is_mine else "" if tap.seat is None else seat_name(tap.seat)
    return {
        "who": who or (_pile(walk, tap.sight) if tap.sight else "This round"),
        "words": tap.words,
        "groups": [*map(write_masked, tap.groups)],
        "is_decision": is_mine and not tap.sight,
    }


def _pile(walk: Walk, sight: Sight) -> str:
    pile = walk.setup.rules.piles.get(sight.event.what)
    return pile.label if pile else capital(spaced(sight.event.what)) or "Showing"


def _next(walk: Walk, surprising: Cards) -> Json:
    if walk.has_ended:
        return {"kind": "over", "words": walk.won_at_once() or "That is the end of the deal."}
    if walk.due and walk.due[0].cards:
        ranks = {PIPS[card] for card in surprising}
        cards = tuple([card for card in may_turn_up(walk) if PIPS[card] not in ranks])
        return _cards(walk, walk.due[0], cards)
    if walk.due:
        return {"kind": "winner", "seats": walk.due[0].event.seats}
    view = walk.view()
    seat = walk.seat if view.legal_actions else view.to_act[0]
    player, pot = view.players[seat], f"{capital(walk.setup.rules.pot_name)} {view.pot:,}"
    return {
        "kind": "action",
        "seat": seat,
        "about": " · ".join(["Blind"] * player.blind + [chips(player.stack), pot]),
        "prompt": _prompt(walk, view, seat),
        "wilds": wilds_in_hand(view),
        "can_skip": walk.can_skip,
    }


def _cards(walk: Walk, sight: Sight, cards: Cards) -> Json:
    seat, many = sight.event.seat, "s" * (len(sight.event.cards) > 1)
    if sight.place == OWN:
        label = f"The card{many} passed to you" if sight.is_passed else f"Your card{many}"
    else:
        label = _pile(walk, sight) if seat is None else f"{sight.place}\u2019s card{many}"
    label += ", face up" * (sight.is_dealt_face_up and seat is not None)
    left = {"left": len(sight.cards), "cards": write_masked(cards)}
    return {"kind": "cards", "place": sight.place, "label": label, **left}


def _prompt(walk: Walk, view: View, seat: int) -> Json:
    """Another's choice is among the cards that they may hold, or else only of how many."""
    legal = walk.game.legal_actions(seat)
    found = prompt(legal, walk.referee.position(), seat)
    held = view.players[seat].cards
    unseen = [it for it in knowledge_of(view).unseen if it not in walk.named - walk.passed_on]
    for choice, data in zip(choices_of(legal), found["choices"], strict=True):
        if seat != walk.seat and isinstance(choice, Pick | Swap):
            cards = [*(it for it in known(held) if it in choice.cards), *unseen * (None in held)]
            data["cards"] = write_masked(high_first(cards)) if choice.face_up else []
    return found


def _odds_depend_on(walk: Walk) -> str | None:
    """Text that changes when they do, if the player's hand has any."""
    rules = walk.setup.rules
    if walk.has_ended or walk.due or rules.sets_hands or not rules.rankings:
        return None
    view = walk.view()
    if None in view.players[walk.seat].cards or not view.hand or view.contest != "hand":
        return None
    return str([(it.cards, it.status) for it in view.players] + [view.piles])


def odds(question: Question) -> Json:
    walk, rules = followed(question).walk, question.rules
    if not _odds_depend_on(walk):
        raise PrialError("There is no hand here to give the odds of.")
    view = walk.view()
    rivals = [
        known(player.cards)
        for seat, player in enumerate(view.players)
        if seat != walk.seat and player.status in ("playing", "in", "covered")
    ]
    board, hands = knowledge_of(view).board, [view.hand, *rivals]
    placed = {*board.shared, *board.cut}.union(*hands)
    board = board._replace(face_up=board.face_up & placed)
    found: Json = {"name": capital(name_so_far(rules, view.hand, board))}
    try:
        chances = odds_of(rules, hands, board, tuple(walk.named - walk.passed_on - placed), None, 0)
    except PrialError:  # as when they depend on which cards are discarded first
        return found
    about = {"half": second_half(rules), "is_unmade": bool(grows(rules) or rules.cut)}
    return found | {"odds": asdict(chances) | about | {"rivals": len(rivals)}}


def advice(question: Question, own: str | None) -> Json:
    found, stacks = advice_on(view_at(question), own), question.stacks
    each = f"{chips(stacks[0])} each" if len({*stacks}) == 1 else f"{all_of(stacks)} chips"
    assumed = [f"The players began this deal with {each}, and nothing is known of their habits."]
    assumed += [SKIPPED] * any(tap == SKIP for tap in question.taps)
    return found | {"assumption": " ".join([*assumed, found["assumption"]])}
