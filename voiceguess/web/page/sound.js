// The microphone and the speaker. The other half of this is web/card.py.

const WAKING_MS = 500; // a browser that holds sound back may never say so
const ASKING_MS = 1500; // after this the game starts, though the question about the microphone stands
const MOST_BATCHES = 300; // that wait to be sent: 820 kB, which is within the server's limit
const USUAL_RATE = 48000; // a faster device's sound is brought down to about this before it is sent
const WATCH_MS = 1000;
const STILL_WATCHES = 2; // after which the clock has stopped; Bluetooth can take one to start
// Firefox can freeze the whole tab when it is asked for `outputLatency` while sound is running.
const TELLS_LATENCY = !navigator.userAgent.includes("Firefox/");
const FAULTS = {
  NotAllowedError: "refused",
  SecurityError: "refused",
  NotFoundError: "missing",
  OverconstrainedError: "missing", // as Safari puts it
};
// The game cancels its own echo, and tells a near voice from a far one by its level. With the
// browser's canceller as well, answers over its voice are lost: docs/browser.md.
const MICROPHONE = {
  echoCancellation: false,
  noiseSuppression: false,
  autoGainControl: false,
};

const atMost = (ms, promise) => Promise.race([promise, new Promise((go) => setTimeout(go, ms))]);

export class Sound {
  /** `on` has `changed()`, `mark(name)`, and `heard(level)` and `spoken(level)`, from 0 to about 1. */
  constructor(on) {
    this.on = on;
    this.batches = [];
    this.microphoneFault = "missing";
    this.merged = 1;
    this.stillFor = 0;
    setInterval(() => this.watchTheClock(), WATCH_MS);
    navigator.mediaDevices?.addEventListener("devicechange", () => {
      if (this.wanted && this.microphoneFault === "missing") this.openMicrophone();
    });
  }

  get rate() {
    return (this.context?.sampleRate ?? USUAL_RATE) / this.merged;
  }

  get isStalled() {
    return this.stillFor >= STILL_WATCHES;
  }

  /** Why each side cannot be used, by its key in language/page.py; empty if it can. */
  get faults() {
    const running = this.card && this.context.state === "running" && !this.isStalled;
    const speaker = running ? "" : window.AudioWorkletNode ? "asleep" : "insecure";
    return { speaker, microphone: this.microphoneFault || speaker };
  }

  /** Call it straight from a tap or a key, since an iPad starts sound at no other time. */
  async start({ microphone: withMicrophone, aloud }) {
    if (!withMicrophone && !aloud) return this.stop();
    // Without this, an iPad's silent switch mutes the game.
    if (navigator.audioSession) {
      navigator.audioSession.type = withMicrophone ? "play-and-record" : "playback";
    }
    // It keeps the device's own rate: Firefox refuses a microphone at any other.
    this.context ??= new AudioContext();
    this.context.onstatechange = this.on.changed;
    [this.inUse, this.wanted] = [true, withMicrophone];
    this.wake();
    this.loading ??= this.loadCard().catch((error) => {
      this.loading = null; // the server may be back by the next try
      throw error;
    });
    await this.loading;
    if (!this.wanted) this.closeMicrophone();
    else if (this.microphoneFault) await atMost(ASKING_MS, this.openMicrophone());
    await atMost(WAKING_MS, this.wake());
  }

  wake() {
    if (!this.inUse) return;
    if (this.isStalled) this.context.suspend().catch(() => {}); // or there is nothing to resume
    return this.context.resume().catch(() => {});
  }

  /** On iOS the clock can stop while the context says that it is running: WebKit bug 263627. */
  watchTheClock() {
    if (!this.inUse) return;
    const [before, wasStalled] = [this.time, this.isStalled];
    this.time = this.context.currentTime;
    if (this.time !== before) this.stillFor = 0;
    else if (this.context.state === "running") this.stillFor += 1;
    if (this.isStalled === wasStalled) return;
    this.wake();
    this.on.changed();
  }

  stop() {
    this.inUse = this.wanted = false;
    this.closeMicrophone();
    this.rest();
    this.context?.suspend().catch(() => {}); // it would run on, and spend a tablet's battery
  }

  rest() {
    this.tell("clear");
    this.record(false);
    this.on.spoken(0);
  }

  async loadCard() {
    if (!this.context.audioWorklet) return;
    // A browser remembers an address that has failed, so each try has a new one.
    await this.context.audioWorklet.addModule(`worklet.js?${Date.now()}`);
    const mono = { channelCount: 1, channelCountMode: "explicit", outputChannelCount: [1] };
    this.merged = Math.max(1, Math.round(this.context.sampleRate / USUAL_RATE));
    const processorOptions = { merged: this.merged };
    this.card = new AudioWorkletNode(this.context, "card", { ...mono, processorOptions });
    this.card.connect(this.context.destination);
    this.card.port.onmessage = ({ data: [name, value] }) => {
      if (name === "pairs") return this.recorded(value);
      const inTheDevice = TELLS_LATENCY ? (this.context.outputLatency ?? 0) : 0;
      const secondsToTheEar = this.context.baseLatency + inTheDevice;
      const tell = () =>
        name === "mark" ? this.on.mark(value) : this.on.spoken(this.inUse ? value : 0);
      setTimeout(tell, 1000 * secondsToTheEar);
    };
  }

  async openMicrophone() {
    if (this.microphoneFault === "asking") return;
    this.microphoneFault = this.card && navigator.mediaDevices ? "asking" : "insecure";
    if (this.microphoneFault === "insecure") return;
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ audio: MICROPHONE });
      this.source = this.context.createMediaStreamSource(stream);
      this.source.connect(this.card);
      this.microphoneFault = "";
      stream.getTracks()[0].onended = () => {
        this.closeMicrophone();
        this.openMicrophone(); // there may be another
      };
      if (!this.wanted) this.closeMicrophone();
      this.wake(); // a page that is recording may also play
    } catch (error) {
      this.microphoneFault = FAULTS[error.name] ?? "busy";
    }
    this.on.changed();
  }

  closeMicrophone() {
    if (this.microphoneFault) return;
    for (const track of this.source.mediaStream.getTracks()) track.stop();
    this.source.disconnect();
    this.microphoneFault = "missing";
  }

  tell(name, value) {
    this.card?.port.postMessage([name, value]);
  }

  async play(wavInBase64) {
    const bytes = Uint8Array.from(atob(wavInBase64), (letter) => letter.charCodeAt(0));
    const sound = await this.context.decodeAudioData(bytes.buffer);
    this.tell("add", sound.getChannelData(0));
  }

  record(recording) {
    this.recording = recording;
    this.batches = [];
    this.tell("record", recording);
    this.on.heard(0);
  }

  recorded(pairs) {
    if (!this.recording) return;
    this.batches.push(pairs);
    let peak = 0;
    for (let at = 0; at < pairs.length; at += 2) peak = Math.max(peak, Math.abs(pairs[at]));
    this.on.heard(Math.max(0, 1 + Math.log10(peak / 32767) / 2.5)); // from -50 dB to 0
  }

  /** What has been recorded since the last time, in base64; null if it has waited too long. */
  take() {
    const batches = this.batches.splice(0);
    if (batches.length > MOST_BATCHES) return null;
    const letters = (pairs) => String.fromCharCode(...new Uint8Array(pairs.buffer));
    return btoa(batches.map(letters).join(""));
  }
}
