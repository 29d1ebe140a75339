"use strict";
// The page can be read in full without this script, which adds filters and keeps a long page light.
document.documentElement.classList.add("scripted");

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Build what the page has deferred. It is the page's own markup, in which documents' text is escaped. */
function unpack(element) {
  const packed = element.querySelector(":scope > noscript");
  if (packed) packed.outerHTML = packed.textContent;
}

class Listing {
  constructor(element, filters) {
    this.filters = filters;
    this.noun = element.dataset.noun;
    this.batch = this.limit = Number(element.dataset.batch);
    this.items = [...element.querySelector(".items").children];
    this.count = element.querySelector(".count");
    this.more = element.querySelector(".more");
    this.section = element.closest("section");
    this.chooser = this.section.querySelector(".chooser select");
    this.chooser?.addEventListener("change", () => this.show(this.batch));
    this.more.addEventListener("click", () => this.showMore());
    this.show(this.batch);
  }

  /** A filter passes over an item that has no such property. One that has several joins them with "|". */
  matching() {
    const wanted = [...new FormData(this.filters), ["status", this.chooser?.value]].filter(([, value]) => value);
    return this.items.filter((item) => wanted.every(([key, value]) => item.dataset[key]?.split("|").includes(value) ?? true));
  }

  show(limit) {
    const matching = this.matching();
    const shown = new Set(matching.slice(0, limit));
    this.limit = limit;
    this.section.dataset.only = this.chooser?.value ?? "";
    for (const item of this.items) item.hidden = !shown.has(item);
    shown.forEach(unpack);
    this.more.hidden = shown.size === matching.length;
    this.more.textContent = `Show more (${matching.length - shown.size} left)`;
    const isWhole = matching.length === this.items.length;
    this.count.textContent = isWhole ? "" : `Filtered: ${matching.length} of ${this.items.length} ${this.noun}.`;
  }

  showMore() {
    const next = this.matching()[this.limit];
    this.show(this.limit + this.batch);
    (next.querySelector(".sheet > summary") ?? next).focus();
  }

  reveal(item) {
    item.hidden = false;
    unpack(item);
    item.focus();
    item.scrollIntoView();
  }
}

function setUpFilters(filters, listings) {
  const note = document.getElementById("filtered");
  const apply = () => {
    const chosen = all("select", filters).filter((select) => select.value);
    note.textContent = `Only ${chosen.map((select) => `${select.name} ${decodeURIComponent(select.value)}`).join(", ")}.`;
    note.hidden = !chosen.length;
    for (const listing of listings) listing.show(listing.batch);
  };
  filters.addEventListener("change", apply);
  filters.addEventListener("reset", () => setTimeout(apply)); // the fields are cleared after the event
}

/** A link leads to its finding even if a filter hides that, or its batch is not shown yet. */
function setUpLinks(listings) {
  const follow = (hash) => {
    const target = document.getElementById(hash.slice(1));
    listings.find((listing) => listing.items.includes(target))?.reveal(target);
  };
  document.addEventListener("click", (event) => follow(event.target.closest("a")?.hash ?? ""));
  addEventListener("hashchange", () => follow(location.hash));
  follow(location.hash);
}

/** Paper gets all that passes the filters, with the tables open unless the project is a large one. */
function setUpPrinting(listings) {
  addEventListener("beforeprint", () => {
    const limits = listings.map((listing) => listing.limit);
    for (const listing of listings) listing.show(Infinity);
    const closed = "large" in document.body.dataset ? [] : all(".sheet:not([open])");
    for (const sheet of closed) sheet.open = true;
    const restore = () => {
      for (const sheet of closed) sheet.open = false;
      listings.forEach((listing, index) => listing.show(limits[index]));
    };
    addEventListener("afterprint", restore, { once: true });
  });
}

function setUpPicture() {
  const lines = all(".line");
  const stress = (key) => {
    for (const line of lines) line.classList.toggle("faint", Boolean(key) && !line.dataset.ends.split(" ").includes(key));
  };
  for (const box of all(".box")) {
    for (const type of ["pointerenter", "focus"]) box.addEventListener(type, () => stress(box.dataset.box));
    for (const type of ["pointerleave", "blur"]) box.addEventListener(type, () => stress(""));
  }
}

document.addEventListener("toggle", (event) => unpack(event.target), true);
document.addEventListener("DOMContentLoaded", () => {
  const filters = document.getElementById("filters");
  const listings = all(".listing").map((element) => new Listing(element, filters));
  setUpFilters(filters, listings);
  setUpLinks(listings);
  setUpPrinting(listings);
  setUpPicture();
});
