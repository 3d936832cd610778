import { h } from "../lib/dom.js";
import { rating, t } from "../lib/i18n.js";
import { needMessages } from "../lib/parts.js";
import { client } from "../net/session.js";
import { playerView } from "../table/words.js";
import { pagedList } from "../ui/paged.js";
import { challengeButton, mayInvite } from "../ui/stake.js";
import { card, grid, heading, icon, link, note, tag } from "../ui/widgets.js";

needMessages("players");

/** @type {Page} */
export async function leaderboardPage() {
	const ranked = await pagedList("leaderboard.list", "players");
	const table = () =>
		grid(ranked.rows, {
			"#": (_, index) => h("span.rank", index + 1),
			player: ({ name, player_id }) => [
				playerView({ name, player_id }),
				" ",
				player_id === client.me.player_id && tag(t("you"), "accent")
			],
			rating: (row) => h("b", rating(row.rating)),
			won_lost: (row) => `${row.wins}–${row.losses}`,
			...(mayInvite() && { challenge: (row) => challengeButton(row, "", icon("challenge")) })
		});
	return () =>
		h(
			"div.narrow",
			heading(t("nav.leaderboard"), !client.me.operator && link(t("contacts"), "friends", "button")),
			card(
				null,
				ranked.rows.length
					? h("div.ranking", { class: mayInvite() && "with-challenges" }, table())
					: h("p.empty", t("leaderboard.empty")),
				ranked.more()
			),
			note(t("rating.public"))
		);
}
