// The way in to what an entrant is told. Its code is fetched only for a player who is in a tournament.
import { loadPart } from "../lib/parts.js";

/** Set once the code has arrived. @type {{views?: typeof import("../tournaments/entrant-views.js")}} */
export const entrant = {};

/** Keep the player told of their part in these tournaments. @param {string[]} ids */
export async function followEntries(ids) {
	if (!ids.length) return;
	const views = await loadPart(import("../tournaments/entrant-views.js"));
	await views.follow(ids);
	entrant.views = views;
}
