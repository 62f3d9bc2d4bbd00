// The line to the server: one short request at a time. web/routes.py says why.
// After any trouble the game is opened again, and repeats its question. The server then says which
// request it took last, so that an answer is sent again only if it never arrived.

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
    response = await fetch(path + location.search, { ...request, ...options });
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
    this.serial = 0; // of the latest exchange
    this.acts = []; // that are of no use later
    this.unsent = null; // an answer that the server is not yet known to have
    this.active = this.stale = false;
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
    const farewell = { ...seat, serial: this.serial, leaving: true };
    if (seat) post("exchange", farewell, { keepalive: true }).catch(() => {});
  }

  reopen() {
    this.stale = true;
    this.stir?.();
  }

  /** Something that is lost if it cannot be sent just now. */
  send(...act) {
    if (this.seat) this.acts.push(act);
    this.stir?.();
  }

  /** It is kept until it has arrived. `words` are for showing the player what is waiting. */
  answer(act, words) {
    this.unsent = { act, words, serial: Infinity };
    this.stir?.();
  }

  taken(serial) {
    this.serial = Math.max(this.serial, serial);
    if (this.unsent?.serial <= serial) this.unsent = null;
  }

  get hasMore() {
    return this.acts.length > 0 || this.unsent !== null;
  }

  async run() {
    for (;;) {
      try {
        if (!this.active) await this.rest(RETRY_MS);
        else if (!this.seat || (this.stale && !this.hasMore)) await this.open();
        else await this.exchange();
      } catch (error) {
        [this.seat, this.acts] = [null, []];
        if (this.active) this.page.failed(error);
        await this.rest(RETRY_MS);
      }
    }
  }

  async open() {
    this.stale = false;
    const answer = await post("open", { game: this.game, ...this.page.opening() });
    [this.seat, this.game] = [answer.seat, answer.seat.game];
    this.taken(answer.taken);
    if (this.active) this.page.opened(answer);
    else this.leave();
  }

  async exchange() {
    const { seat } = this;
    const sound = this.page.sound();
    if (sound === null) return this.reopen();
    const [serial, acts] = [++this.serial, this.acts.splice(0)];
    if (this.unsent) {
      this.unsent.serial = serial;
      acts.push(this.unsent.act);
    }
    const news = await post("exchange", { ...seat, serial, sound, acts });
    if (news[0]?.[0] === "asleep") {
      this.seat = null; // the game was left too long, and took nothing
      return;
    }
    this.taken(serial);
    for (const [name, value] of news) await this.page.news(name, value, this.seat === seat);
    if (!news.length && !this.hasMore && !this.stale) await this.rest(this.page.restMs());
  }

  rest(ms) {
    return new Promise((done) => {
      this.stir = done;
      if (ms) setTimeout(done, ms);
      else done();
    });
  }
}
