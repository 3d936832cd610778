// The players whom one knows: favourites, recent opponents and the blocked, and the way to invite anybody else.

import { go } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { InputError } from "../lib/input-error.js";
import { needMessages } from "../lib/parts.js";
import { requireConnection, send, session } from "../net/session.js";
import { playerView } from "../table/words.js";
import { field, form } from "../ui/fields.js";
import { pagedList, poll } from "../ui/paged.js";
import { confirmed } from "../ui/popups.js";
import { challengeButton, mayInvite, newGame } from "../ui/stake.js";
import { button, card, heading, item, list, note } from "../ui/widgets.js";
import { seatsCard } from "./lobby-rows.js";

needMessages("players", "new-game");

/** @typedef {(player: Contact) => unknown} Changed */

/** @param {"favourite" | "unfavourite" | "block" | "unblock"} action @param {Contact} contact @param {Changed} changed */
async function change(action, { player_id }, changed) {
	requireConnection();
	await changed((await send(`player.${action}`, { player_id })).player);
}

/** @param {Contact} contact */
export const onlineView = ({ online }) =>
	h("small", { class: online && "presence here" }, t(online ? "contacts.online" : "contacts.offline"));

/** @param {Contact} contact @param {Changed} changed */
export const favouriteButton = (contact, changed) =>
	button(
		contact.favourite ? "★" : "☆",
		() => change(contact.favourite ? "unfavourite" : "favourite", contact, changed),
		"",
		{
			key: "favourite",
			title: t("contacts.favourite"),
			"aria-label": t("contacts.favourite"),
			"aria-pressed": contact.favourite
		}
	);

/** @param {Contact} contact @param {Changed} changed */
export function blockButton(contact, changed) {
	if (contact.blocked) return button(t("contacts.unblock"), () => change("unblock", contact, changed), "guarded");
	async function block() {
		if (await confirmed("contacts.block", t("contacts.block.text", contact))) await change("block", contact, changed);
	}
	return button(t("contacts.block"), block);
}

/** A link opened outside a casino's page may not reach the room inside it. @param {{link?: string}} pasted */
function pasteForm(pasted) {
	function follow() {
		const route = /#\/(invite\/[\w.]+)/.exec(`${pasted.link}`)?.[1];
		if (!route) throw new InputError("contacts.bad_link");
		go(route);
	}
	return h(
		"div.inline",
		form(pasted, "contacts.open", follow, field(t("contacts.paste"), pasted, "link", { maxlength: 500 }))
	);
}

/** @type {Page} */
export async function friendsPage(_, signal) {
	const shows = /** @type {const} */ (["favourites", "recent", "blocked"]);
	const lists = await Promise.all(shows.map((show) => pagedList("player.list", "players", { show })));
	const [favourites, recent, blocked] = lists;
	const reload = () => Promise.all(lists.map((paged) => paged.reload()));
	poll(reload, signal);
	const pasted = {};

	/** @param {Contact} contact */
	const row = (contact) =>
		item(
			contact.player_id,
			playerView(contact),
			onlineView(contact),
			favouriteButton(contact, reload),
			challengeButton(contact, contact.online ? "primary" : "")
		);
	/** @param {Contact} contact */
	const blockedRow = (contact) => item(contact.player_id, playerView(contact), null, blockButton(contact, reload));
	/** @param {string} title @param {typeof recent} paged */
	const section = (title, paged) =>
		card(t(title), list(paged.rows.filter((it) => !it.blocked).map(row), `${title}.empty`), paged.more());

	return () =>
		h(
			"div.narrow",
			heading(t(mayInvite() ? "friends" : "contacts")),
			mayInvite() &&
				card(
					null,
					note(t("contacts.link.text")),
					button(t("invite"), () => newGame("invite"), "primary"),
					session.casino && pasteForm(pasted)
				),
			seatsCard(),
			section("contacts.favourites", favourites),
			section("contacts.recent", recent),
			blocked.rows.length > 0 && card(t("contacts.blocked"), list(blocked.rows.map(blockedRow), ""), blocked.more())
		);
}
