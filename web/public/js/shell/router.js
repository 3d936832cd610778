import { route } from "../lib/device.js";
import { attempt, h, redraw } from "../lib/dom.js";
import { explain } from "../lib/errors.js";
import { t } from "../lib/i18n.js";
import { loadPart } from "../lib/parts.js";
import { client, connection, on } from "../net/session.js";
import { lobbyPage } from "../pages/lobby.js";
import { playPage } from "../pages/play.js";
import { releaseHidden } from "../table/matches.js";
import { closeDialogs } from "../ui/popups.js";
import { link } from "../ui/widgets.js";

/** A match must open at once, even on a bad network. @type {Record<string, Page>} */
const UP_FRONT = { lobby: lobbyPage, play: playPage };

/** The module that exports each other page as `<name>Page`. It is fetched when first needed.
 * @type {Record<string, string>} */
const MODULES = {
	replay: "replay",
	learn: "learn",
	rules: "rules",
	limits: "limits",
	friends: "friends",
	invite: "invitation",
	operator: "operator",
	tournaments: "tournaments",
	tournament: "tournaments",
	dashboard: "account",
	history: "history",
	wallet: "account",
	profile: "profile",
	leaderboard: "leaderboard"
};

/** The page on screen. It stays until the next one has its data, so nothing flickers.
 * @type {{name?: string, view?: () => Child}} */
export const page = {};
let visit = new AbortController();

/** @param {string} name @returns {Promise<Page | undefined>} */
async function pageNamed(name) {
	if (Object.hasOwn(UP_FRONT, name)) return UP_FRONT[name];
	if (Object.hasOwn(MODULES, name)) return (await loadPart(import(`../pages/${MODULES[name]}.js`)))[`${name}Page`];
}

async function open() {
	if (!client.me) return;
	visit.abort();
	visit = new AbortController();
	const { signal } = visit;
	const [first, parameter = ""] = route();
	const name = first || "lobby";
	/** @param {string} text */
	const deadEnd = (text) => () => h("div.empty", h("h1", text), link(t("nav.lobby"), "", "button"));
	let view = /** @type {() => Child} */ (deadEnd(t("error.not_found")));
	try {
		const wanted = await pageNamed(name);
		if (wanted) view = await wanted(decodeURIComponent(parameter), signal);
	} catch (error) {
		view = deadEnd(connection.state === "offline" ? t("error.page_offline") : explain(error));
		on("connected", open, signal);
	}
	if (signal.aborted) return;
	const arrived = page.view && page.name !== name;
	Object.assign(page, { name, view });
	releaseHidden();
	redraw();
	const keptScroll = history.state?.scrollY;
	queueMicrotask(() => {
		if (arrived || keptScroll) scrollTo(0, keptScroll ?? 0);
		if (arrived) document.querySelector("main")?.focus({ preventScroll: true });
	});
}

export function startRouter() {
	addEventListener("hashchange", () => {
		closeDialogs();
		attempt(open);
	});
	addEventListener("resize", redraw);
	on("connected", () => page.view || open());
}
