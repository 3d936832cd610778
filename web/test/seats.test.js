import assert from "node:assert/strict";
import { test } from "node:test";

const storage = { getItem: () => null, setItem() {} };
Object.assign(globalThis, {
	localStorage: storage,
	sessionStorage: storage,
	addEventListener() {},
	document: { addEventListener() {} }
});
const { client } = await import("../public/js/net/session.js");
const { isMine, keepOffers, openTables } = await import("../public/js/net/seats.js");

test("a list shows the player's own request only while their account has it", () => {
	const asked = (id) => ({ id, version: 2, status: "open", hosting: false, requests: [{ request_id: id }] });
	client.me = { tables: [], requests: ["waiting"] };
	keepOffers([asked("waiting"), asked("withdrawn")], Date.now());
	const seats = openTables().filter(isMine);
	assert.deepEqual(seats, [asked("waiting")]);
});
