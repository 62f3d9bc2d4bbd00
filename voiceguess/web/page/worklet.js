// On the browser's audio thread: plays what is queued, and records the microphone beside it.
// The two are in step to the sample, which is what the game's echo canceller needs.

const BATCH = 512; // frames

class Card extends AudioWorkletProcessor {
  /** Each frame that is recorded is the mean of `merged` frames of the device's. */
  constructor({ processorOptions: { merged } }) {
    super();
    this.merged = merged;
    this.sums = { frames: 0, heard: 0, played: 0 };
    this.queue = []; // sounds, and the names of marks
    this.held = this.recording = false;
    this.pairs = new Int16Array(2 * BATCH);
    this.filled = 0;
    this.port.onmessage = ({ data: [name, value] }) => {
      if (name === "add") this.queue.push(value);
      if (name === "hold") this.held = value;
      if (name === "record") this.recording = value;
      if (name === "clear") [this.queue, this.held] = [[], false];
    };
  }

  process([microphone], [[speaker]]) {
    this.play(speaker);
    if (this.recording) this.record(microphone[0], speaker);
    return true;
  }

  play(speaker) {
    speaker.fill(0);
    for (let at = 0; this.queue.length && at < speaker.length && !this.held; ) {
      const item = this.queue.shift();
      if (typeof item === "string") {
        this.port.postMessage(["mark", item]);
        continue;
      }
      const now = item.subarray(0, speaker.length - at);
      speaker.set(now, at);
      at += now.length;
      if (now.length < item.length) this.queue.unshift(item.subarray(now.length));
    }
  }

  record(heard, played) {
    const { sums, merged } = this;
    for (let at = 0; at < played.length; at++) {
      sums.heard += heard ? heard[at] : 0;
      sums.played += played[at];
      if (++sums.frames < merged) continue;
      this.pairs[this.filled++] = sixteenBits(sums.heard / merged);
      this.pairs[this.filled++] = sixteenBits(sums.played / merged);
      sums.frames = sums.heard = sums.played = 0;
      if (this.filled === this.pairs.length) {
        this.port.postMessage(["pairs", this.pairs]);
        this.filled = 0;
      }
    }
  }
}

const sixteenBits = (sample) => Math.round(32767 * Math.max(-1, Math.min(1, sample)));

registerProcessor("card", Card);
