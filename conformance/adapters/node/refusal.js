/** An error reply: the engine's own answer. */
export class Refusal extends Error {
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/** The engine will never settle. */
export class Deadlock extends Refusal {
  deadlock = true;

  constructor(evidence) {
    super('engine', evidence);
  }
}

/** The adapter gave up by a limit of its own, which is no verdict on the engine. */
export class LimitReached extends Refusal {
  limit = true;

  constructor(message) {
    super('engine', message);
  }
}
