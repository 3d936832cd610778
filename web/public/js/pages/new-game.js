// The form for a table, a quick seat, an invitation or a challenge. It remembers the last terms.

import { deviceStore, go } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { duration, money, moneyInput, parseMoney, t } from "../lib/i18n.js";
import { InputError } from "../lib/input-error.js";
import { needMessages } from "../lib/parts.js";
import { sit } from "../net/seats.js";
import { client } from "../net/session.js";
import { CONVENTIONS } from "../table/words.js";
import { baniIn, form, moneyField, select, toggle } from "../ui/fields.js";
import { dialog, toast } from "../ui/popups.js";
import { stakeSummary } from "../ui/stake.js";
import { note } from "../ui/widgets.js";
import { invitationRoute } from "./lobby-rows.js";

needMessages("new-game");

const RATINGS = [1300, 1400, 1450, 1500, 1550, 1600, 1700, 1800, 1900];
/** The message keys of the title and of the button. @type {Record<Way, [string, string]>} */
const WORDS = {
	table: ["new_game", "new_game.open"],
	quick: ["quick", "quick.find"],
	invite: ["invite", "invite.create"],
	challenge: ["challenge", "challenge.send"]
};
const GAME_SECONDS = [30, 60, 120, 180, 300, 420, 600, 900, 1200, 1800, 3600, 7200];
const MOVE_SECONDS = [5, 8, 10, 12, 15, 20, 30, 45, 60, 90, 120];

export const defaultSettings = () => ({ length: 3, game_seconds: 300, move_seconds: 15, crawford: true, rated: true });

/** The usual durations that the room allows, with its own least and most.
 * @param {number[]} usual @param {number} least @param {number} most @returns {[number, string][]} */
const durations = (usual, least, most) =>
	[least, ...usual.filter((seconds) => seconds > least && seconds < most), most].map((seconds) => [
		seconds,
		duration(seconds)
	]);

/** A challenger knows whom they have challenged, so there Incognito would be a false promise. @param {any} draft */
function conventionsFor({ per_point, way }) {
	const ruledOut = [per_point && ["crawford", "rated"], way === "challenge" && "incognito"].flat();
	return CONVENTIONS.filter((name) => !ruledOut.includes(name));
}

/** Match settings, after whatever `first` field the form starts with. @param {any} draft @param {Child} [first] */
export function settingsFields(draft, first) {
	const { room } = client;
	const games = durations(GAME_SECONDS, room.min_game_seconds, room.max_game_seconds);
	const moves = durations(MOVE_SECONDS, room.min_move_seconds, room.max_move_seconds);
	return [
		h(
			"div.fields",
			first,
			!draft.per_point &&
				select(
					t("length"),
					draft,
					"length",
					Array.from({ length: 25 }, (_, index) => [index + 1, t("points", { n: index + 1 })])
				),
			select(t("game_time"), draft, "game_seconds", games),
			select(t("move_time"), draft, "move_seconds", moves)
		),
		h(
			"fieldset",
			h("legend", t("conventions")),
			conventionsFor(draft).map((name) => toggle(t(`convention.${name}`), draft, name, t(`convention.${name}.text`)))
		)
	];
}

/** @param {any} draft @returns {MatchSettings} */
export const chosenSettings = (draft) => ({
	length: draft.per_point ? 1 : draft.length,
	game_seconds: draft.game_seconds,
	move_seconds: draft.move_seconds,
	conventions: conventionsFor(draft).filter((name) => draft[name]),
	...(draft.per_point && { point_value: baniIn(draft.point_value) })
});

/** The last terms, over the usual ones. @param {Way} way */
function draftFor(way) {
	const { min_stake, max_stake, min_point_value } = client.room;
	const stake = moneyInput(Math.min(Math.max(1000, min_stake), max_stake));
	const usual = { stake, point_value: moneyInput(min_point_value ?? 100), per_point: false, ...defaultSettings() };
	return { ...usual, min_rating: null, max_rating: null, ...deviceStore.get("new-game"), way };
}

/** The field whose amount the room wouldn't take, and the reason in words. @param {any} draft */
function faultIn(draft) {
	const { min_stake, max_stake, min_point_value } = client.room;
	const [stake, pointValue] = [draft.stake, draft.point_value].map((text) => parseMoney(text) ?? -1);
	const least = min_point_value ?? 1;
	if (stake < min_stake || stake > max_stake) {
		return { name: "stake", text: t("stake_range", { least: money(min_stake), most: money(max_stake) }) };
	}
	if (draft.per_point && (pointValue < least || pointValue > stake)) {
		return { name: "point_value", text: t("new_game.point_range", { least: money(least) }) };
	}
}

/** A range would tell an Incognito host whom they had let in. @param {any} draft */
const takesRatings = (draft) => draft.way === "table" && !draft.incognito;

/** @param {any} draft */
function ratingFields(draft) {
	/** @type {[number | null, string][]} */
	const options = [null, ...RATINGS].map((rating) => [rating, `${rating ?? t("any")}`]);
	return h(
		"div.fields",
		["min_rating", "max_rating"].map((name) => select(t(name), draft, name, options))
	);
}

/** @param {any} draft @param {Player} [opponent] */
async function open(draft, opponent) {
	const { way, min_rating, max_rating } = draft;
	const terms = { stake: baniIn(draft.stake), settings: chosenSettings(draft) };
	const fault = faultIn(draft);
	if (fault) throw new InputError(fault.name === "stake" ? "error.bad_stake" : fault.text);
	const whom = { invite: way === "invite", opponent_id: opponent?.player_id };
	const fields = { ...terms, ...whom, ...(takesRatings(draft) && { min_rating, max_rating }) };
	return way === "quick" ? sit("quick.join", terms, terms.stake) : sit("table.create", fields, terms.stake);
}

/** @param {Way} way @param {Player} [opponent] for a challenge */
export function newGameDialog(way, opponent) {
	const draft = draftFor(way);
	const [title, action] = WORDS[way];
	return dialog(title, (close) => {
		async function submit() {
			const table = await open(draft, opponent);
			deviceStore.set("new-game", draft);
			close();
			if (table?.invite_code) go(invitationRoute(table));
			if (opponent) toast(t("challenge.sent", opponent));
		}
		const fault = faultIn(draft);
		/** @param {string} label @param {string} name */
		const amountField = (label, name) => moneyField(t(label), draft, name, { "aria-invalid": fault?.name === name });
		return form(
			draft,
			action,
			submit,
			client.room.draining && h("p.problem", t("error.maintenance")),
			way !== "table" && note(t(`${way}.text`, opponent)),
			select(t("new_game.kind"), draft, "per_point", [
				[false, t("new_game.match")],
				[true, t("by_point")]
			]),
			settingsFields(
				draft,
				draft.per_point
					? [amountField("new_game.limit", "stake"), amountField("point_value", "point_value")]
					: amountField("stake", "stake")
			),
			takesRatings(draft) && ratingFields(draft),
			fault
				? h("p.summary.problem", fault.text)
				: stakeSummary(baniIn(draft.stake), client.room.fee_bps, chosenSettings(draft).point_value)
		);
	});
}
