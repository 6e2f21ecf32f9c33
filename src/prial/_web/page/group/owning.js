// What only a group's owner may do.

import { h } from "../dom.js";
import { keepSeat, keptSeat, newSecret } from "../memory.js";
import { button, closeSheets, sheet } from "../widgets.js";
import { askForName, callGroup } from "./actions.js";

/**
 * For a browser that has the owner's key, and not the owner's seat.
 * @param {Group} group
 * @param {() => unknown} changed
 */
export function takeOver({ group: link, members, owner, seat }, changed) {
  const take = async () => {
    const kept = keptSeat(link);
    const token = (seat !== null && kept?.token) || newSecret();
    keepSeat(link, { token });
    await callGroup(link, "POST", "/owner", { token }, kept?.key);
    await changed();
  };
  const words =
    seat === null
      ? "That signs out the owner’s other browser. Hands from before now stay hidden from this one."
      : "That makes you the group’s owner.";
  const label = seat === null ? `Be ${members[owner].name} in this browser` : `Own it as ${members[seat].name}`;
  return h(
    "div",
    "aside stacked",
    h("p", "", "You have the owner’s link."),
    button(label, take),
    h("small", "", words),
  );
}

/**
 * @param {Group} group
 * @param {Node[]} ownersLink
 * @param {() => unknown} changed
 */
export function owning({ group: link, name, members, owner }, ownersLink, changed) {
  const change = async (/** @type {string} */ method, /** @type {string} */ path, /** @type {unknown} */ body) => {
    await callGroup(link, method, path, body);
    closeSheets();
    await changed();
  };
  const rename = () => askForName("Rename the group", "Rename", (name) => change("PATCH", "", { name }), { name });
  const removable = members.filter(({ seat, bot, removed }) => seat !== owner && !bot && !removed);
  const remove = (/** @type {Member} */ { seat, name }) =>
    button(name, () => change("DELETE", `/members/${seat}`, undefined), { sure: "Tap again to remove" });
  const removing = () =>
    sheet(
      "Remove a member",
      h("p", "lead", "They lose their seat and their past hands. Their results stay in the season."),
      h("div", "stacked", removable.map(remove)),
    );
  const end = async () => {
    await callGroup(link, "DELETE");
    keepSeat(link, null);
    location.hash = "#/";
  };
  const deleting = () =>
    sheet(
      `Delete ${name}?`,
      h("p", "lead", "Every evening goes with it, tonight’s too, for everyone and for good."),
      h("div", "stacked", button("Delete everything", end, { sure: "Tap again to delete" })),
    );
  return h(
    "details",
    "",
    h("summary", "", "For the owner"),
    ownersLink,
    h(
      "div",
      "buttons wrapping",
      button("Rename", rename),
      removable.length > 0 && button("Remove a member", removing),
      button("Delete the group", deleting),
    ),
  );
}
