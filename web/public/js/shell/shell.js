import { Board } from "../board/board.js";
import { applySteps, startingPosition } from "../client/rules.js";
import { deviceStore, go } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { currency, money, rating, t } from "../lib/i18n.js";
import { loadPart } from "../lib/parts.js";
import { playSound } from "../lib/sound.js";
import { entrant } from "../net/entrant.js";
import { client, connection, session, signOut } from "../net/session.js";
import { myMatches } from "../table/matches.js";
import { field, form, languageSelect, optionsDialog } from "../ui/fields.js";
import { confirmed, dialog, popupsView } from "../ui/popups.js";
import { button, icon, iconButton, link, note } from "../ui/widgets.js";
import { brandName, legalLinks, logo } from "./brand.js";
import { acknowledgeKnown, noticePrompts } from "./notices.js";
import { promptsButton, promptsView, urgentView } from "./prompts.js";
import { page } from "./router.js";

/** @type {IconName[]} */
const SECTIONS = ["lobby", "tournaments", "dashboard", "history", "leaderboard"];
/** The section that each inner page belongs to. @type {Record<string, string>} */
const PARENTS = { tournament: "tournaments", replay: "history", learn: "history" };

const notifications = () => loadPart(import("./notifications.js"));

/** Only in a browser where somebody has turned them on. */
export async function renewNotifications() {
	if (!deviceStore.get("notified")) return;
	await client.next("connected");
	await (await notifications()).renew();
}

/** @param {boolean} signedIn @param {() => void} enter */
export function shell(signedIn, enter) {
	let inside = signedIn;
	const welcomeView = welcome(() => {
		inside = true;
		enter();
	});
	return () => {
		const news = myMatches().some((live) => live.myTurn) ? t("your_turn") : noticePrompts()[0]?.title;
		const title = news ? `● ${news} · ${brandName()}` : brandName();
		queueMicrotask(acknowledgeKnown);
		if (document.title !== title) {
			if (news && document.hidden) playSound("notice");
			document.title = title;
		}
		if (!inside) return [welcomeView(), popupsView()];
		return [
			header(),
			entrant.views?.strip(),
			h("main", { tabindex: -1, "data-page": page.name }, page.view?.() ?? h("p.empty", t("connection.connecting"))),
			promptsView(),
			popupsView(urgentView)
		];
	};
}

function header() {
	const { me } = client;
	const current = PARENTS[`${page.name}`] ?? page.name;
	const running = myMatches();
	/** @param {IconName} name */
	const sectionLink = (name) =>
		h(
			"a",
			{ href: name === "lobby" ? "#/" : `#/${name}`, "aria-current": name === current ? "page" : null },
			icon(name),
			h("span", t(`nav.${name}`)),
			name === "dashboard" && running.length > 0 && h("b.badge", running.length)
		);
	return h(
		"header",
		h("a.brand", { href: "#/", "aria-label": brandName() }, logo(), h("span", brandName())),
		h("nav.sections", { "aria-label": t("menu") }, SECTIONS.map(sectionLink)),
		promptsButton(),
		h(`p.connection.${connection.state}`, { role: "status" }, h("span", t(`connection.${connection.state}`))),
		me && !me.operator && balance(me.wallet),
		me?.operator && link(t("nav.operator"), "operator", "balance"),
		me && iconButton("menu", t("menu"), menu)
	);
}

/** @param {Wallet} wallet */
const balance = ({ available, pending }) =>
	link(
		[
			h("span.spoken", t("wallet.available")),
			h("b", available === null ? `– ${currency}` : money(available)),
			!!pending && h("small", t("wallet.pending_short", { amount: money(pending) }))
		],
		"wallet",
		"balance"
	);

function menu() {
	const { name, operator } = client.me;
	const pages = operator ? ["operator", "rules"] : ["profile", "wallet", "limits", "rules"];
	dialog("menu", (close) => [
		note([h("b", h("bdi", name)), !operator && ` · ${t("rating")} ${rating(client.me.rating)}`]),
		h(
			"div.choices",
			pages.map((path) => h("a.button", { href: `#/${path}`, onclick: close }, t(`nav.${path}`))),
			button(t("options"), () => close(optionsDialog())),
			!operator && button(t("notifications"), async () => close((await notifications()).notificationsDialog())),
			!operator && session.casino && button(t("casino.deposit"), () => close(session.casino?.post("deposit"))),
			button(t(session.casino ? "casino.exit" : "sign_out"), askToSignOut)
		),
		legalLinks()
	]);
}

async function askToSignOut() {
	const { tables, requests, tournaments } = client.me;
	const waiting = tables.length + requests.length + tournaments.length > 0;
	const warning = myMatches().length ? "sign_out.playing" : waiting && "sign_out.waiting";
	if (warning && !(await confirmed(session.casino ? "casino.exit" : "sign_out", t(warning)))) return;
	if (session.casino) return session.casino.post("exit");
	try {
		if (deviceStore.get("notified")) await (await notifications()).turnOff();
	} finally {
		signOut();
	}
}

const NAMES = ["Ana", "Radu", "Ioana", "Mihai", "Irina", "Sorin", "Dana", "Vlad"];

/** The page for someone who isn't signed in. @param {() => void} enter */
function welcome(enter) {
	const { auth, config } = session;
	const draw = Math.floor(Math.random() * 90 * NAMES.length);
	const login = { name: `${NAMES[draw % NAMES.length]}${10 + Math.floor(draw / NAMES.length)}` };
	const board = new Board();
	const position = applySteps(startingPosition(), [
		[8, 5],
		[6, 5]
	]);

	/** @param {{name: string, role?: string}} details */
	async function devSignIn(details) {
		await auth.signIn(details);
		if (details.role) go("operator");
		enter();
	}

	const ways = {
		dev: () => [
			form(
				login,
				"welcome.play",
				() => devSignIn({ name: login.name.trim() }),
				field(t("welcome.name"), login, "name", { maxlength: 32 })
			),
			note(t("welcome.play_money"))
		],
		oidc: () => [
			auth.failed && h("p.problem", { role: "alert" }, t("welcome.failed")),
			h(
				"div.choices",
				button(t("sign_in"), () => auth.signIn(), "primary"),
				config.auth.signup_url && button(t("sign_up"), () => auth.signIn({ signUp: true }))
			)
		],
		launch: () => [
			note(t("welcome.launch", { name: brandName() })),
			config.auth.casino_url && button(t("welcome.casino"), () => auth.signIn(), "primary")
		]
	};

	return () =>
		h(
			"main.welcome",
			h(
				"div.stacked",
				h("h1.brand", logo(), brandName()),
				h("p.lead", t("welcome.lead")),
				h("div.card", ways[config.auth.mode]()),
				h(
					"div.row",
					languageSelect(),
					config.auth.mode === "dev" &&
						button(t("welcome.operator"), () => devSignIn({ name: "operator", role: "operator" }), "plain")
				),
				note(t("welcome.adults")),
				legalLinks()
			),
			board.view({
				position,
				tall: false,
				label: t("board"),
				dice: { side: 0, values: [3, 1] },
				cube: { value: 1, side: null }
			})
		);
}
