// The games to choose from, each with its picture, title and rules.

import { boardPicture, contentsOf } from "./board-picture.js";
import { byId, element } from "./dom.js";
import { hashOf } from "./link.js";
import { keyOf } from "./source.js";
import { capitalised } from "./wording.js";

/** @import { Family, Game, Source } from "./source.js" */

/**
 * @param {Source} source
 * @param {string[]} pasted the rules that the user has brought
 * @param {AbortSignal} signal
 */
export async function showGallery(source, pasted, signal) {
  const families = (await source.families()).filter(({ sizes }) => sizes.length > 0);
  const offered = new Set(families.flatMap(({ sizes }) => sizes));
  const others = [...pasted, ...source.games.filter((name) => !offered.has(name))];
  const [own, builtIn] = await Promise.all([
    Promise.all(others.map((game) => source.read({ game }, signal))).then((games) =>
      ownCards(source, games, signal),
    ),
    Promise.all(families.map((family) => familyCard(source, family, signal))),
  ]);
  signal.throwIfAborted();
  byId("own").hidden = own.length === 0;
  fill("own-games", own);
  fill("families", builtIn);
}

/**
 * The site's file arrives later, and must not take a card from under the pointer.
 * @type {(id: string, cards: HTMLElement[]) => void}
 */
function fill(id, cards) {
  const list = element("ul", { id, class: "cards" }, ...cards);
  if (!list.isEqualNode(byId(id))) byId(id).replaceWith(list);
}

/** @type {(source: Source, games: Game[], signal: AbortSignal) => Promise<HTMLElement[]>} */
function ownCards(source, games, signal) {
  const distinct = [...new Map(games.map((game) => [keyOf(game), game])).values()];
  const cards = distinct.map(async (game, index) => {
    const namesakes = distinct.slice(0, index).filter(({ title }) => title === game.title).length;
    const title = namesakes > 0 ? `${game.title} (${namesakes + 1})` : game.title;
    return card(
      keyOf(game),
      await pictureOf(source, game, "", signal),
      title,
      game.description,
      [],
    );
  });
  return Promise.all(cards);
}

/** @type {(source: Source, family: Family, signal: AbortSignal) => Promise<HTMLElement>} */
async function familyCard(source, { title, description, example, sizes, opening }, signal) {
  const games = await Promise.all(sizes.map((game) => source.read({ game }, signal)));
  const shown = games[sizes.indexOf(example)];
  const links = games.map((game) => {
    const rest = game.title.startsWith(`${title}, `) && game.title.slice(title.length + 2);
    const label = game.title === title ? `${game.width}×${game.height}` : rest || game.title;
    return element("a", { href: hashOf([["game", game.game]]) }, capitalised(label));
  });
  // A user's own game may have taken the name.
  const picture = await pictureOf(source, shown, shown.width ? opening : "", signal);
  // Any further sentence is about the form of its names.
  return card(
    example,
    picture,
    title,
    description.split(/(?<=\.) /)[0],
    links.length > 1 ? links : [],
  );
}

/** @type {(source: Source, game: Game, moves: string, signal: AbortSignal) => Promise<Element>} */
async function pictureOf(source, game, moves, signal) {
  const position = await source.lookup(
    { game: keyOf(game), moves: moves || undefined, values: "none" },
    signal,
  );
  if (game.look.cells.length > 0) return boardPicture(game.look, contentsOf(position));
  return element("pre", { "aria-hidden": "true" }, position.text ?? position.board);
}

/** @type {(game: string, picture: Element, title: string, rules: string, sizes: Element[]) => HTMLElement} */
function card(game, picture, title, rules, sizes) {
  const link = element(
    "a",
    { href: hashOf([["game", game]]) },
    element("div", {}, picture),
    element("h3", {}, title),
  );
  const choice = element(
    "div",
    { class: "sizes", role: "group", "aria-label": `Sizes of ${title}` },
    ...sizes,
  );
  return element(
    "li",
    { class: "card" },
    link,
    element("p", { class: "note" }, rules),
    ...(sizes.length ? [choice] : []),
  );
}
