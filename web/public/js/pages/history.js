import { route } from "../lib/device.js";
import { h, redraw } from "../lib/dom.js";
import { DAY_MS, localTime, t } from "../lib/i18n.js";
import { needMessages, needStyles } from "../lib/parts.js";
import { keepPlace } from "../lib/place.js";
import { zip } from "../lib/zip.js";
import { client, requireConnection } from "../net/session.js";
import { field, select } from "../ui/fields.js";
import { pagedList } from "../ui/paged.js";
import { dialog } from "../ui/popups.js";
import { button, card, download, heading, link, list, note } from "../ui/widgets.js";
import { playedRow } from "./played-row.js";

needMessages("history");
needStyles("/css/history.css");

const TYPING_MS = 400;
const MOST_DOWNLOADED = 100;
/** After this many, downloads slow to the pace that the room allows one player. */
const [QUICK_DOWNLOADS, DOWNLOAD_PAUSE_MS] = [20, 600];

/** What each filter can be, with its words. @type {Record<string, Record<string, () => string>>} */
const FILTERS = {
	outcome: { won: () => t("outcome.won"), lost: () => t("outcome.lost") },
	kind: { cash: () => t("history.cash"), by_point: () => t("by_point"), tournament: () => t("tournament") },
	convention: Object.fromEntries(["rated", "private", "incognito"].map((it) => [it, () => t(`convention.${it}`)])),
	days: Object.fromEntries([1, 7, 30, 365].map((n) => [n, () => t("days", { n })]))
};

/** @returns {Record<string, string>} */
function filtersInAddress() {
	const given = new URLSearchParams(route()[1]);
	const known = Object.entries(FILTERS).map(([name, values]) => {
		const value = given.get(name) ?? "";
		return [name, Object.hasOwn(values, value) ? value : ""];
	});
	return { ...Object.fromEntries(known), opponent: (given.get("opponent") ?? "").slice(0, 64) };
}

/** @param {Record<string, string>} filters */
const chosen = (filters) => Object.fromEntries(Object.entries(filters).filter(([, value]) => value.trim()));

/** @param {Record<string, string>} filters */
function listFor(filters) {
	const { days, ...fields } = chosen(filters);
	return pagedList("history.list", "matches", { ...fields, since: days ? Date.now() - Number(days) * DAY_MS : null });
}

/** @param {Record<string, string>} filters */
async function downloadDialog(filters) {
	requireConnection();
	const found = await listFor(filters);
	await found.growTo(MOST_DOWNLOADED);
	const matches = found.rows.filter(({ result }) => result.reason !== "walkover").slice(0, MOST_DOWNLOADED);
	/** @type {Parameters<typeof zip>[0]} */
	const files = [];
	let isOpen = true;

	/** It goes on from where a failure stopped it. @param {() => void} close */
	async function save(close) {
		for (const { match_id, ended_at: at } of matches.slice(files.length)) {
			if (files.length >= QUICK_DOWNLOADS) await new Promise((resolve) => setTimeout(resolve, DOWNLOAD_PAUSE_MS));
			const text = (await client.all("match.export", "mat", { match_id })).join("");
			if (!isOpen) return;
			files.push({ name: `${localTime(at).slice(0, 10)}-${match_id}.mat`, text, at });
			redraw();
		}
		download("gammonhall-matches.zip", await zip(files));
		close();
	}
	await dialog("download", (close) => [
		h("p", t("history.download.text", { n: matches.length })),
		note(t("history.download.most", { n: MOST_DOWNLOADED })),
		h("progress", { max: matches.length, value: files.length, "aria-label": t("download") }),
		button(t("history.save"), () => save(close), "primary", { disabled: !matches.length })
	]);
	isOpen = false;
}

/** @type {Page} */
export async function historyPage(_, signal) {
	const filters = filtersInAddress();
	let played = await listFor(filters);
	await played.growTo(history.state?.rows ?? 0);
	let changes = 0;

	const keep = () =>
		keepPlace(`history/${new URLSearchParams(chosen(filters))}`, { scrollY, rows: played.rows.length });
	addEventListener("scroll", keep, { signal, passive: true });

	async function filter(afterMs = 0) {
		const change = ++changes;
		await new Promise((resolve) => setTimeout(resolve, afterMs));
		if (change !== changes || signal.aborted) return;
		const found = await listFor(filters);
		if (change !== changes || signal.aborted) return;
		played = found;
		keep();
	}

	/** @param {string} name */
	const filterSelect = (name) =>
		select(
			t(`history.${name}`),
			filters,
			name,
			[
				["", t("any")],
				...Object.entries(FILTERS[name]).map(([value, text]) => /** @type {[string, string]} */ ([value, text()]))
			],
			filter
		);

	return () =>
		h(
			"div.narrow",
			heading(t("nav.history"), client.room.review && link(t("learn"), "learn", "button")),
			card(
				null,
				h(
					"div.history-filters",
					{ role: "search" },
					h(
						"div",
						{ oninput: () => filter(TYPING_MS) },
						field(t("history.opponent"), filters, "opponent", { type: "search", maxlength: 64, required: false })
					),
					Object.keys(FILTERS).map(filterSelect),
					button(t("download"), () => downloadDialog(filters), "", { disabled: !played.rows.length })
				)
			),
			card(
				null,
				list(played.rows.map(playedRow), Object.keys(chosen(filters)).length ? "history.none_fits" : "history.empty"),
				played.more(keep)
			)
		);
}
