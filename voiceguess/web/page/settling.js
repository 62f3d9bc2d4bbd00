// Tells a press that is meant from the last one over again. turns/settling.py has the times.

export class Settling {
  /** `changed()` is called whenever `holds` may give another answer. */
  constructor(changed) {
    this.changed = changed;
    this.seconds = 0; // for which a press holds back the next
    this.timers = new Map(); // those that are still running, by their cause
    this.click = this.underTheFinger = null;
  }

  /** A press that is dropped counts too, so that drumming on a button is one answer. */
  pressed(click) {
    this.click = click;
    this.wait("press", this.seconds);
    this.noteTheLayout();
  }

  /** A new question has come up, perhaps late, or in reply to a spoken answer. */
  asked(seconds) {
    this.wait("question", seconds);
  }

  noteTheLayout() {
    const { detail: byPointer, clientX, clientY } = this.click ?? {};
    this.underTheFinger = byPointer ? document.elementFromPoint(clientX, clientY) : null;
    this.changed();
  }

  /** It holds back the switch and every answer, but a command only if a second press would hit it. */
  holds(button) {
    const isACommand = button?.closest("#others, #corner");
    const wouldBeHit = [this.click?.target, this.underTheFinger].includes(button);
    return this.timers.size > 0 && (!isACommand || wouldBeHit);
  }

  wait(cause, seconds) {
    clearTimeout(this.timers.get(cause));
    this.timers.delete(cause);
    if (seconds)
      this.timers.set(
        cause,
        setTimeout(() => this.wait(cause, 0), 1000 * seconds),
      );
    this.changed();
  }
}
