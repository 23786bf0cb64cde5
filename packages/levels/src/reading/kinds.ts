import { property, type PropertyOwner } from './properties.ts'
import { as } from './values.ts'

/** What an object or a tile stands for. `'point'` is a respawn point, and `'ignore'` leaves an object to the game. */
export type LevelKind = 'ignore' | 'pickup' | 'door' | 'point' | 'start' | 'lowWall' | 'wall'

/** When a name fits several kinds, the first wins: "spawn door" is a door. */
export const KINDS: readonly LevelKind[] = ['ignore', 'pickup', 'door', 'point', 'start', 'lowWall', 'wall']

export function isWall(kind: LevelKind): kind is 'wall' | 'lowWall' {
  return kind === 'wall' || kind === 'lowWall'
}

const COLLISION = /\b(collisions?|colliders?|collides?|collidables?)\b|^collision/

/** These words make a wall only as a class: a layer called "low" is more likely the floor. */
const LOW_CLASS = /^(half|low)$/i

const LABEL_PATTERNS: readonly (readonly [LevelKind, RegExp])[] = [
  ['pickup', /pick ?ups?\b/],
  ['door', /(?<!\bin|\bout)door(way)?s?\b/],
  ['point', /respawn|\bre spawn/],
  ['start', /(?<!re|\bre |\bde)spawn|(?<!\bre)start/],
  ['lowWall', /^fences?$|\b(half|low) ?(walls?|collisions?)\b/],
  ['wall', /\bwalls?\b/],
  ['wall', COLLISION],
]

/** `PlayerStart_02` as `player start`. */
function wordsOf(label: string): string {
  return label
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/\P{L}+/gu, ' ')
    .trim()
}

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

  constructor(names: Readonly<Record<string, LevelKind>> = {}) {
    this.names = new Map(Object.entries(names).map(([name, kind]) => [name.normalize().trim().toLowerCase(), kind]))
  }

  /** The kind that the user gave this label, with or without a number at its end. */
  named(label: string): LevelKind | undefined {
    const name = label.toLowerCase()
    return this.names.get(name) ?? this.names.get(name.replace(/[\s_.-]?\d{1,9}$/, ''))
  }

  kindsOf(label: string): LevelKind[] {
    const named = this.named(label)
    if (named) return [named]
    // Split with and without camel case, so that both `PlayerStart` and `sPaWn` match.
    const spellings = [wordsOf(label), wordsOf(label.toLowerCase())]
    const kinds = LABEL_PATTERNS.filter(([, pattern]) => spellings.some((words) => pattern.test(words))).map(
      ([kind]) => kind,
    )
    return kinds.includes('point') ? kinds.filter((kind) => kind !== 'start') : kinds
  }

  classify(thing: Labelled): LevelKind {
    const collides = property(thing, 'collides', as.boolean)
    const kind = this.labelledKind(thing, collides === true) ?? (thing.hasCollisionShapes ? 'wall' : 'ignore')
    if (!isWall(kind)) return kind
    if (collides === false) return 'ignore'
    return (property(thing, 'blocksSight', as.boolean) ?? kind === 'wall') ? 'wall' : 'lowWall'
  }

  /** Whether a thing of this kind belongs in `level.objects`. One that is a wall only because it collides does. */
  isUnclaimed(thing: Labelled, kind: LevelKind): boolean {
    return kind === 'ignore' || (isWall(kind) && this.labelledKind(thing, false) === undefined)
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
    const fitting = isPoint ? suggested.filter((kind) => kind === 'pickup' || kind === 'point' || kind === 'start') : []
    const choices = [fitting, agreed, suggested].find((kinds) => kinds.length > 0)
    const kind = KINDS.find((candidate) => choices?.includes(candidate))
    return kind === 'wall' && [...byName, ...byLayer].includes('lowWall') ? 'lowWall' : kind
  }
}
