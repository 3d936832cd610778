// Open tables, and the ways of sitting down. Each of those commits to a new dice chain.
import { Refusal } from "../client/connection.js";
import { boundedStore } from "../client/storage.js";
import { keepNewest } from "../client/versions.js";
import { deviceStore } from "../lib/device.js";
import { playSound } from "../lib/sound.js";
import { client, on, send } from "./session.js";
import { sendStake } from "./stakes.js";

const LIST_LAG_MS = 5000;

/** When the latest push about a table came. @type {Map<string, number>} */
const pushedAt = new Map();
/** @type {Map<string, TableView>} */
export const tables = new Map();
/** The tables and tournaments that this tab is leaving, whose refund is no news. @type {Set<string>} */
export const leaving = new Set();

/** The tables and matches at which this device took the seat, and so should hold its dice chain. */
export const seatedHere = boundedStore(deviceStore, "seated", 100);

const ownIds = () => [...client.me.tables, ...client.me.requests, ...(client.me.challenges ?? [])];

export const openTables = () => [...tables.values()].filter((table) => table.status === "open");

/** @param {TableView} table */
export const isMine = (table) => table.hosting || table.requests.length > 0;

/** Whether it is somebody else's table in the lobby. @param {TableView} table */
export const isOnOffer = (table) => !table.unlisted && !isMine(table);

/** @param {TableView} table */
function remember(table) {
	if (!keepNewest(tables, table)) return;
	if (seatedHere.get(table.id) && table.match_id) seatedHere.set(table.match_id, true);
	if (seatedHere.get(table.id) && !isMine(table)) seatedHere.set(table.id, false);
}

/** @template {SeatAction} A @param {A} action @param {Commands[A]} fields @param {number} stake */
export async function sit(action, fields, stake) {
	/** @type {Results[SeatAction]} */
	const result = await sendStake(stake, () => client.takeSeat(action, fields));
	if ("match" in result && result.match) seatedHere.set(result.match.id, true);
	if (!("table" in result)) return;
	// A host's chain comes from whichever device accepts a request. A challenge has none to accept.
	if (action !== "table.create" || result.table.challenged)
		seatedHere.set(result.table.match_id ?? result.table.id, true);
	leaving.delete(result.table.id);
	remember(result.table);
	return result.table;
}

/** @param {"table.cancel" | "table.withdraw"} action @param {string} table_id */
export async function leave(action, table_id) {
	leaving.add(table_id);
	remember((await send(action, { table_id })).table);
}

/** @param {Promise<{table: TableView}>} reply */
export const rememberReply = async (reply) => remember((await reply).table);

/** For a table that may not exist. @param {Promise<{table: TableView}>} reply */
export const rememberIfFound = (reply) => rememberReply(reply).catch(() => {});

/** @param {string} table_id */
async function fetchTable(table_id) {
	try {
		await rememberReply(send("table.get", { table_id }));
	} catch (error) {
		// An invitation is closed to whoever no longer has a request there.
		if (error instanceof Refusal && error.code === "forbidden") tables.delete(table_id);
	}
}

/** Take the tables that the lobby lists, and drop the others. A list can lag behind a push.
 * @param {TableView[]} listed @param {number} askedAt */
export function keepOffers(listed, askedAt) {
	for (const [id, at] of pushedAt) if (at < askedAt - LIST_LAG_MS) pushedAt.delete(id);
	forgetOffers(new Set([...listed.map(({ id }) => id), ...pushedAt.keys()]));
	// Nothing would correct a seat that the list still shows after the player has left it.
	for (const table of listed) if (!isMine(table) || ownIds().includes(table.id)) remember(table);
}

/** @param {Set<string>} [except] */
export function forgetOffers(except) {
	for (const table of openTables()) if (isOnOffer(table) && !except?.has(table.id)) tables.delete(table.id);
}

export function followSeats() {
	on("table", ({ table }) => {
		pushedAt.set(table.id, Date.now());
		remember(table);
	});
	on("join_request", ({ table_id }) => {
		playSound("notice");
		return fetchTable(table_id);
	});
	on("challenge", ({ table }) => {
		playSound("notice");
		remember(table);
	});
	on("me", () => Promise.all(ownIds().map((id) => tables.has(id) || fetchTable(id))));
	on("connected", () => {
		const shown = openTables().filter((table) => !isOnOffer(table));
		return Promise.all(shown.map((table) => fetchTable(table.id)));
	});
}
