// Keeps each entry in the browser until the server has it, or for a packet's file.

import { el } from "dom";
import { count, epoch, learn, offline, page, questionOf, receive } from "entries";
import { paintStatus } from "frame";
import { failedToLoad, refresh } from "moving";

const outbox = new Map(); // by id: what the server lacks, or all of a packet's work
const prefix = `marginkit ${page.classId} `;
export let storageFailed = false;
export let trouble = ""; // why the server does not have the outbox
let timer, syncing;

export function stored(use) {
  try {
    return use(localStorage);
  } catch {
    storageFailed = true;
  }
}

export let marker = stored((storage) => storage.getItem("marginkit marker")) || page.marker;
let downloaded = stored((storage) => storage.getItem(`${prefix}downloaded`)) ?? "";

export function setMarker(name) {
  marker = name;
  stored((storage) => storage.setItem("marginkit marker", name));
}

// From before a reload, or from another tab.
export function adopt(key, value) {
  if (!key?.startsWith(`${prefix}entry `)) return;
  if (value === null) outbox.delete(key.split(" ").pop());
  else post(JSON.parse(value));
}

function post(entry) {
  outbox.set(entry.id, entry);
  return learn(entry);
}

function forget(id) {
  outbox.delete(id);
  stored((storage) => storage.removeItem(`${prefix}entry ${id}`));
}

export function record(content, replaced, isRevision = false) {
  const id = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
  // A comment is recorded at every letter, so its last form takes the place of one that is still unsent.
  const dropped = isRevision ? replaced.filter((entry) => outbox.has(entry.id)) : [];
  const replaces = [...replaced.map((entry) => entry.id), ...dropped.flatMap((entry) => entry.replaces)];
  const scale = questionOf(content.question)?.scale ?? 1;
  const entry = { ...content, id, replaces, scale, at: new Date().toISOString() };
  stored((storage) => {
    storage.setItem(`${prefix}entry ${id}`, JSON.stringify(entry));
    for (const old of dropped) forget(old.id);
  });
  syncIn(isRevision ? 700 : 0);
  return post(entry);
}

function bundle(entries) {
  const [marks, items] = ["paper", "key"].map((field) => entries.filter((entry) => entry[field]));
  return { class_id: page.classId, marks, items };
}

export function syncIn(milliseconds) {
  clearTimeout(timer);
  if (!offline) timer = setTimeout(sync, milliseconds);
}

export async function ask(path, options) {
  const response = await fetch(path, { ...options, signal: AbortSignal.timeout(20_000) }).catch(() => {
    throw new Error("The server does not answer. Start `marginkit review` again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

async function sync() {
  if (syncing) return;
  syncing = true;
  const sent = [...outbox.values()];
  try {
    const body = JSON.stringify({ ...bundle(sent), epoch, count });
    const news = await (await ask("", { method: "POST", body })).json();
    for (const { id } of sent) if (!news.refused.includes(id)) forget(id);
    trouble = news.refused.length ? "A submission is no longer in the graded folder." : "";
    receive(news);
    outbox.forEach(learn);
    if (news.papers || news.entries.length || failedToLoad) refresh();
  } catch (error) {
    trouble = error.message;
  } finally {
    syncing = false;
    syncIn(outbox.size && !trouble ? 300 : 1500);
    paintStatus();
  }
}

export const unsent = () => [...outbox.values()].filter((entry) => !offline || entry.at > downloaded).length;

export function download() {
  const href = URL.createObjectURL(new Blob([JSON.stringify(bundle([...outbox.values()]))]));
  el("a", { href, download: `${page.name ?? "unsaved"} marks by ${marker}.json` }).click();
  downloaded = new Date().toISOString();
  stored((storage) => storage.setItem(`${prefix}downloaded`, downloaded));
}
