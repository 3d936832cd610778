// Where an invitation's link leads: the host shares it from here, and anybody else asks to join.

import { h } from "../lib/dom.js";
import { dateTime, t } from "../lib/i18n.js";
import { needMessages } from "../lib/parts.js";
import { leave, tables } from "../net/seats.js";
import { client, on, send } from "../net/session.js";
import { nameOf, playerView, termsView } from "../table/words.js";
import { field } from "../ui/fields.js";
import { poll } from "../ui/paged.js";
import { toast } from "../ui/popups.js";
import { confirmJoin, stakeSummary } from "../ui/stake.js";
import { button, card, heading, link, note } from "../ui/widgets.js";
import { invitationRoute, tableTags } from "./lobby-rows.js";

needMessages("invitation");

/** @type {Page} */
export async function invitePage(parameter, signal) {
	// A messenger may take a sentence's last mark for part of the link.
	const [, table_id, invite_code] = /^(\w{0,64})\.?(\w{1,64})?/.exec(parameter) ?? [];
	/** @type {TableView} */
	let fetched;
	async function load() {
		({ table: fetched } = await send("table.get", { table_id: table_id || "-", invite_code }));
	}
	await load();
	// Nothing is pushed to somebody who hasn't asked to join.
	poll(load, signal);
	on("connected", load, signal);
	return () => {
		const pushed = tables.get(table_id);
		const table = pushed && pushed.version >= fetched.version ? pushed : fetched;
		return h(
			"div.narrow",
			heading(t("invitation")),
			card(
				playerView(table.host),
				h("div.details", termsView(table.settings), tableTags(table)),
				table.status === "open"
					? [stakeSummary(table.stake, table.fee_bps, table.settings.point_value), openView(table, invite_code)]
					: endedView(table)
			)
		);
	};
}

/** @param {TableView} table */
const endedView = ({ status }) => h("div.empty", t(`invitation.${status}`), link(t("nav.lobby"), "", "button primary"));

/** @param {TableView} table @param {string} code */
function openView(table, code) {
	if (table.invite_code) return sharingView(table);
	if (!table.requests.length)
		return !client.me.operator && button(t("join"), () => confirmJoin(table, code), "primary");
	return [
		h("p.waiting", t("waiting.request", { name: nameOf(table.host) })),
		button(t("cancel"), () => leave("table.withdraw", table.id), "guarded")
	];
}

/** @param {TableView} table */
function sharingView(table) {
	const url = `${location.origin}/#/${invitationRoute(table)}`;
	const selectLink = () => /** @type {HTMLInputElement} */ (document.querySelector("input[name=url]")).select();
	async function copy() {
		try {
			await navigator.clipboard.writeText(url);
			toast(t("invitation.copied"));
		} catch {
			// A casino's frame may not be allowed the clipboard.
			selectLink();
			toast(t("invitation.selected"));
		}
	}
	/** @param {Error} error */
	const unlessDismissed = (error) => (error.name === "AbortError" ? undefined : copy());
	return [
		field(t("invitation.link"), { url }, "url", { readonly: true, onfocus: selectLink }),
		h(
			"div.row",
			button(t("invitation.copy"), copy, "primary"),
			"share" in navigator && button(t("invitation.share"), () => navigator.share({ url }).catch(unlessDismissed)),
			button(t("cancel"), () => leave("table.cancel", table.id), "guarded")
		),
		note(t("invitation.host", { time: dateTime(table.expires_at) }))
	];
}
