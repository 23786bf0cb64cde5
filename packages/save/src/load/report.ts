/** Something in a save that this game does not know. */
export interface UnknownPart {
  /**
   * The first four are left out of the load. An `item` or a `respawn rule` is loaded, so that it is not lost. A plugin
   * may report kinds of its own.
   */
  readonly kind: 'component' | 'pool' | 'resource' | 'field' | 'item' | 'respawn rule' | (string & {})
  /** As it was declared or defined. A field's follows its declaration's: `game.chest.gold`. */
  readonly name: string
  /** How many rows had it. */
  readonly count: number
}

/** Something that a load changed, to fit a save to a game that has been updated since. */
export interface Adaptation {
  /** What was done, such as `split stack`. The manual lists ours; a plugin may report kinds of its own. */
  readonly kind: string
  /** The item, component, field or slot that it concerns. */
  readonly name: string
  /** How many times it was done. */
  readonly count: number
  /** All of this but the count, in a sentence. */
  readonly message: string
}

/** What a load has to tell. Equal lines are counted together. */
export class LoadReport {
  private readonly unknownParts = new Map<string, UnknownPart>()
  private readonly adaptations = new Map<string, Adaptation>()

  get unknown(): UnknownPart[] {
    return [...this.unknownParts.values()]
  }

  get adapted(): Adaptation[] {
    return [...this.adaptations.values()]
  }

  readonly addUnknown = (kind: UnknownPart['kind'], name: string, count = 1): void =>
    tally(this.unknownParts, `${kind} ${name}`, { kind, name, count })

  readonly addAdapted = (kind: string, name: string, message: string, count = 1): void =>
    tally(this.adaptations, `${kind} ${name} ${message}`, { kind, name, count, message })
}

function tally<Line extends { count: number }>(lines: Map<string, Line>, key: string, line: Line): void {
  lines.set(key, { ...line, count: line.count + (lines.get(key)?.count ?? 0) })
}
