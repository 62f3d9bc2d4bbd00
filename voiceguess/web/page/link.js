// The line to the server: one short request at a time. web/routes.py says why.
// Nothing is ever sent twice. After any trouble the game is opened again, and repeats its question.

import { given } from "./dom.js";

const GIVE_UP_MS = 5000;
const RETRY_MS = 1000;
const PASSING = [429, 502, 503, 504]; // refusals that time may mend

export class Refusal extends Error {}

export async function post(path, body, options = {}) {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), GIVE_UP_MS);
  const headers = { "Content-Type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(body), signal: late.signal };
  let response, text;
  try {
    response = await fetch(`${path}?language=${given.usual.language}`, { ...request, ...options });
    text = await response.text();
  } catch {
    throw new Error(given.states.offline);
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return JSON.parse(text);
  const error = PASSING.includes(response.status) ? new Error(text) : new Refusal(text);
  throw Object.assign(error, { status: response.status });
}

export class Link {
  /**
   * `page` has `opening()` and `sound()`, which give what to send; `restMs()`, for which to rest
   * when nothing is happening; and `opened(answer)`, `news(name, value, isCurrent)` and `failed(error)`.
   */
  constructor(page) {
    this.page = page;
    this.game = "";
    this.seat = null;
    this.acts = [];
    this.active = this.stale = this.failing = false;
    this.run();
  }

  /** Play `game`, or a new one if that is empty. */
  start() {
    this.active = true;
    this.reopen();
  }

  /** The game waits where it stands. */
  leave() {
    const { seat } = this;
    [this.seat, this.active, this.acts] = [null, false, []];
    if (seat) post("exchange", { ...seat, leaving: true }, { keepalive: true }).catch(() => {});
  }

  reopen() {
    this.stale = true;
    this.stir?.();
  }

  /** False if it cannot be sent just now. */
  send(...act) {
    if (!this.active || this.failing) return false;
    this.acts.push(act);
    this.stir?.();
    return true;
  }

  async run() {
    for (;;) {
      try {
        if (!this.active) await this.rest(RETRY_MS);
        else if (!this.seat || (this.stale && !this.acts.length)) await this.open();
        else await this.exchange();
      } catch (error) {
        [this.seat, this.acts, this.failing] = [null, [], true];
        if (this.active) this.page.failed(error);
        await this.rest(RETRY_MS);
      }
    }
  }

  async open() {
    this.stale = false;
    const answer = await post("open", { game: this.game, ...this.page.opening() });
    [this.seat, this.game, this.failing] = [answer.seat, answer.seat.game, false];
    if (this.active) this.page.opened(answer);
    else this.leave();
  }

  async exchange() {
    const { seat } = this;
    const sound = this.page.sound();
    if (sound === null) return this.reopen();
    const news = await post("exchange", { ...seat, sound, acts: this.acts.splice(0) });
    for (const [name, value] of news) {
      if (name === "asleep") this.seat = null;
      else await this.page.news(name, value, this.seat === seat);
    }
    if (!news.length && !this.acts.length && !this.stale) await this.rest(this.page.restMs());
  }

  rest(ms) {
    return new Promise((done) => {
      this.stir = done;
      if (ms) setTimeout(done, ms);
      else done();
    });
  }
}
