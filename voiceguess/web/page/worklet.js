// On the browser's audio thread: plays what is queued, and records the microphone beside it.
// The two are in step to the sample, which is what the game's echo canceller needs.

const BATCH = 512; // frames
const LEVELS_A_SECOND = 16; // This is enough for the character's mouth to follow each syllable.
const LOUD = 0.5; // The mouth is wide open at this peak.

class Card extends AudioWorkletProcessor {
  /** Each frame that is recorded is the mean of `merged` frames of the device's. */
  constructor({ processorOptions: { merged } }) {
    super();
    this.merged = merged;
    this.sums = { frames: 0, heard: 0, played: 0 };
    this.level = { frames: 0, peak: 0, told: 0 };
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
    this.measure(speaker);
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

  /** Tells the page how loud the speech is, and once that it has stopped. */
  measure(played) {
    const { level } = this;
    for (const sample of played) level.peak = Math.max(level.peak, sample);
    level.frames += played.length;
    if (level.frames < sampleRate / LEVELS_A_SECOND) return;
    if (level.peak || level.told) this.port.postMessage(["level", Math.sqrt(level.peak / LOUD)]);
    [level.told, level.peak, level.frames] = [level.peak, 0, 0];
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
