import { show } from '@bitplay/core/plugin'
import { describe, type Where } from './faults.ts'
import { property, type PropertyOwner } from './properties.ts'
import { as } from './values.ts'
import { COLLISION, hintIn, isPhrase, kindsIn, wordsOf } from './words.ts'

/** What a reader looks for only when its `find` or `names` option says so. Until then, such things are the game's own. */
export type OptionalKind = 'zone' | 'chest' | 'capturePoint' | 'flag'

/** What an object or a tile stands for. `'point'` is a respawn point, and `'ignore'` leaves an object to the game. */
export type LevelKind = 'ignore' | 'pickup' | 'door' | 'point' | 'start' | 'lowWall' | 'wall' | OptionalKind

export const OPTIONAL_KINDS: readonly LevelKind[] = ['zone', 'chest', 'capturePoint', 'flag']

/** When a name fits several kinds, the first wins: "spawn door" is a door. */
export const KINDS: readonly LevelKind[] = [
  'ignore',
  'pickup',
  'capturePoint',
  'zone',
  'door',
  'flag',
  'chest',
  'point',
  'start',
  'lowWall',
  'wall',
]

/** A kind as a message calls it. */
export function nounOf(kind: LevelKind): string {
  return wordsOf(kind)
}

export function isWall(kind: LevelKind): kind is 'wall' | 'lowWall' {
  return kind === 'wall' || kind === 'lowWall'
}

/** These words make a wall only as a class: a layer called "low" is more likely the floor. */
const LOW_CLASS = /^(half|low)$/i

export function saysCollision(label: string): boolean {
  return COLLISION.test(wordsOf(label))
}

/** The labels and properties of one object or tile. */
export interface Labelled extends PropertyOwner {
  readonly className: string
  readonly name: string
  /** The kinds that its layer's labels suggest. */
  readonly layerKinds: readonly LevelKind[]
  /** A point cannot be a wall, and is seldom a door. */
  readonly isPoint: boolean
  readonly hasCollisionShapes: boolean
}

/** Tells what things are by their labels: the user's `names` first, then common naming conventions. */
export class LabelClassifier {
  private readonly names: ReadonlyMap<string, LevelKind>
  private readonly sought: readonly LevelKind[]
  /** By label, so that a hundred trapdoors get one warning. */
  private readonly doubts = new Map<string, string>()

  constructor({ names = {}, find = [] }: { names?: Readonly<Record<string, LevelKind>>; find?: readonly LevelKind[] }) {
    this.sought = KINDS.filter((kind) => !OPTIONAL_KINDS.includes(kind) || find.includes(kind))
    this.names = new Map(Object.entries(names).map(([name, kind]) => [name.normalize().trim().toLowerCase(), kind]))
  }

  /** Sentences on the labels so far that may have been meant otherwise than they were read. */
  get warnings(): string[] {
    return [...this.doubts.values()]
  }

  /** The kind that the user gave this label, with or without a number at its end. */
  named(label: string): LevelKind | undefined {
    const name = label.toLowerCase()
    return this.names.get(name) ?? this.names.get(name.replace(/[\s_.-]?\d{1,9}$/, ''))
  }

  kindsOf(label: string): LevelKind[] {
    const named = this.named(label)
    return named ? [named] : kindsIn(label).filter((kind) => this.sought.includes(kind))
  }

  /** Warns of a label that names no kind, but has one inside a longer word. */
  checkHint(label: string, where: Where): void {
    const hint = hintIn(label)
    if (hint && this.kindsOf(label).length === 0)
      this.doubt(label, where, `${show(label)} is not read as a ${hint}, as only a part of a word says so`)
  }

  classify(thing: Labelled): LevelKind {
    const collides = property(thing, 'collides', as.boolean)
    const kind = this.labelledKind(thing, collides === true) ?? (thing.hasCollisionShapes ? 'wall' : 'ignore')
    this.checkLabels(thing, kind)
    if (!isWall(kind)) return kind
    if (collides === false) return 'ignore'
    return (property(thing, 'blocksSight', as.boolean) ?? kind === 'wall') ? 'wall' : 'lowWall'
  }

  /** Whether a thing of this kind belongs in `level.objects`. One that is a wall only because it collides does. */
  isUnclaimed(thing: Labelled, kind: LevelKind): boolean {
    return kind === 'ignore' || (isWall(kind) && this.labelledKind(thing, false) === undefined)
  }

  private checkLabels({ className, name, layerKinds, where }: Labelled, kind: LevelKind): void {
    if (layerKinds.includes('ignore') || (this.named(className) ?? this.named(name))) return
    if (kind === 'ignore' || isWall(kind)) return this.checkHint(className || name, where)
    if (className !== '' && isPhrase(name) && ![...this.kindsOf(className), ...layerKinds].includes(kind))
      this.doubt(name, where, `only its name makes this a ${nounOf(kind)}, and its class is ${show(className)}`)
  }

  private doubt(label: string, where: Where, cause: string): void {
    const words = wordsOf(label)
    if (!this.doubts.has(words)) this.doubts.set(words, describe(where, `${cause}; say what it is in the names option`))
  }

  /** The class decides. If it matches no kind, the name and the layer do, preferring a kind that both match. */
  private labelledKind({ className, name, layerKinds, isPoint }: Labelled, collides: boolean): LevelKind | undefined {
    if (layerKinds.includes('ignore')) return 'ignore'
    const named = this.named(className) ?? this.named(name)
    if (named) return named
    const byClass: LevelKind[] = LOW_CLASS.test(className) ? ['lowWall'] : this.kindsOf(className)
    const byName = this.kindsOf(name)
    const byLayer: readonly LevelKind[] = collides ? [...layerKinds, 'wall'] : layerKinds
    const suggested = byClass.length > 0 ? byClass : [...byName, ...byLayer]
    const agreed = byClass.length > 0 ? [] : byName.filter((kind) => byLayer.includes(kind))
    const fitting = isPoint ? suggested.filter((kind) => !isWall(kind) && kind !== 'door' && kind !== 'zone') : []
    const choices = [fitting, agreed, suggested].find((kinds) => kinds.length > 0)
    const kind = KINDS.find((candidate) => choices?.includes(candidate))
    return kind === 'wall' && [...byName, ...byLayer].includes('lowWall') ? 'lowWall' : kind
  }
}
