import { dieFace } from "../board/drawing.js";
import { h } from "../lib/dom.js";
import { date, number, percent, rating, t } from "../lib/i18n.js";
import { needMessages } from "../lib/parts.js";
import { client, send } from "../net/session.js";
import { playerView } from "../table/words.js";
import { SeriesChart } from "../ui/chart.js";
import { select } from "../ui/fields.js";
import { challengeButton } from "../ui/stake.js";
import { card, facts, grid, heading, item, link, list, note, tag } from "../ui/widgets.js";
import { blockButton, favouriteButton, onlineView } from "./friends.js";

needMessages("players");

/** @typedef {Results["profile.get"]["profile"]} Profile */

/** @param {Profile} profile */
function ratingCard({ rating_history, starting_rating }) {
	const points = [
		{ value: Number(starting_rating), label: t("profile.start") },
		...rating_history.map(({ at, rating: value }) => ({ value, label: date(at) }))
	];
	const chart = new SeriesChart(rating);
	return () =>
		card(t("rating"), rating_history.length ? chart.view(t("rating"), points) : h("p.empty", t("profile.unrated")));
}

/** @param {Results["review.trend"]} trend @param {boolean} own */
function errorRateCard(trend, own) {
	/** @param {number} rate */
	const format = (rate) => number(rate, 1);
	/** @param {SkillView | null | undefined} skill */
	const figure = (skill) => (skill?.decisions ? format(skill.error_rate) : "–");
	/** @type {{series: "error_rate" | "checker_rate" | "cube_rate"}} */
	const shown = { series: "error_rate" };
	const chart = new SeriesChart(format);
	return () => {
		if (!trend.points.length) return card(t("review.rate"), h("p.empty", t("profile.unreviewed")));
		const points = trend.points.flatMap(({ at, [shown.series]: value }) =>
			typeof value === "number" ? { value, label: date(at) } : []
		);
		return card(
			t("review.rate"),
			facts(
				{
					"review.overall": figure(trend.overall),
					"review.checker": figure(trend.checker),
					"review.cube": figure(trend.cube)
				},
				"figures"
			),
			note(t("profile.rate.text", { n: trend.points.length })),
			select(t("profile.chart"), shown, "series", [
				["error_rate", t("review.overall")],
				["checker_rate", t("review.checker")],
				["cube_rate", t("review.cube")]
			]),
			points.length ? chart.view(t("review.rate"), points) : h("p.empty", t("nothing_yet")),
			own && link(t("learn"), "learn", "button")
		);
	};
}

/** @param {NonNullable<Profile["recent_matches"]>[number]} match */
function recentRow({ match_id, opponent, won, score, length, ended_at }) {
	const outcome = won ? "won" : "lost";
	return item(
		match_id,
		playerView(opponent),
		[
			tag(t(`outcome.${outcome}`), outcome),
			h("span", length ? [h("b", score.join("–")), ` / ${length}`] : t("by_point"), ` · ${date(ended_at)}`)
		],
		link(t("replay"), `replay/${match_id}`, "button")
	);
}

/** @param {DiceStats} stats */
function diceCard({ rolls, faces, expected_per_face, doubles, expected_doubles }) {
	const rows = faces.map((count, index) => ({
		name: /** @type {Child} */ (
			h("svg.face.die.near", { viewBox: "-32 -32 64 64", role: "img", "aria-label": index + 1 }, dieFace(index + 1))
		),
		count,
		expected: expected_per_face
	}));
	return card(
		t("profile.dice"),
		note(t("profile.dice.text", { n: rolls })),
		rolls > 0 &&
			grid([...rows, { name: t("profile.doubles"), count: doubles, expected: expected_doubles }], {
				dice: (row) => row.name,
				"profile.rolled": (row) => h("b", number(row.count)),
				"profile.expected": (row) => number(row.expected, 1)
			})
	);
}

/** @param {{player: Contact}} held is kept up to date */
function contactBar(held) {
	/** @param {Contact} player */
	const changed = (player) => Object.assign(held, { player });
	const { player } = held;
	return h(
		"div.row",
		!player.blocked && [challengeButton(player, "primary"), favouriteButton(player, changed)],
		blockButton(player, changed),
		onlineView(player)
	);
}

/** @type {Page} */
export async function profilePage(id) {
	const player_id = id || client.me.player_id;
	const own = player_id === client.me.player_id;
	const [{ profile }, dice, trend, other] = await Promise.all([
		send("profile.get", { player_id }),
		own && send("dice.stats"),
		client.room.review && send("review.trend", { player_id }),
		!own && !client.me.operator && send("player.get", { player_id })
	]);
	const { wins, losses, gammons, rank, recent_matches = [] } = profile;
	const [ratings, errorRates] = [ratingCard(profile), trend ? errorRateCard(trend, own) : undefined];
	return () =>
		h(
			"div.narrow",
			heading(profile.name),
			other && contactBar(other),
			card(
				null,
				facts(
					{
						rating: rating(profile.rating),
						"profile.rank": rank && link(`#${number(rank)}`, "leaderboard"),
						won_lost: `${wins}–${losses}`,
						"profile.win_rate": wins + losses > 0 && percent(wins / (wins + losses), 0),
						"profile.gammons": gammons
					},
					"figures"
				),
				note(t(own ? "rating.own" : "rating.public"))
			),
			ratings(),
			card(
				own ? link(t("profile.recent"), "history") : t("profile.recent"),
				list(recent_matches.map(recentRow), "nothing_yet")
			),
			errorRates?.(),
			dice && diceCard(dice)
		);
}
