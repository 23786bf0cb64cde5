import { hasItem, itemCost } from '@bitplay/inventory'
import type {
  Described,
  LevelCapturePoint,
  LevelChest,
  LevelDoor,
  LevelFlag,
  LevelPickup,
  LevelPoint,
  LevelStart,
} from '../level.ts'
import { fail } from './faults.ts'
import { ownProperty, property, type PropertyOwner } from './properties.ts'
import { as } from './values.ts'

type OptionsOf<Thing> = Omit<Thing, keyof Described | 'facing' | 'size' | 'node'>

function withoutUnset<Options extends object>(options: Options): Options {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Options
}

/** `turn` is the yaw that the object's own rotation gives. */
export function startOptions(thing: PropertyOwner, turn: number): OptionsOf<LevelStart> {
  return withoutUnset({
    yaw: property(thing, 'yaw', as.radians) ?? (turn || undefined),
    team: property(thing, 'team', as.team),
    tags: property(thing, 'tags', as.tags),
    enabled: property(thing, 'enabled', as.boolean),
  })
}

export function pointOptions(thing: PropertyOwner, turn: number): OptionsOf<LevelPoint> {
  return withoutUnset({
    ...startOptions(thing, turn),
    name: ownProperty(thing, 'name', as.text),
    selectable: property(thing, 'selectable', as.boolean),
  })
}

/** `undefined` for a pickup that does not say what it holds. */
export function pickupOptions(thing: PropertyOwner): OptionsOf<LevelPickup> | undefined {
  const item = property(thing, 'item', as.tag)
  if (item === undefined) return undefined
  return withoutUnset({
    item,
    count: property(thing, 'count', as.count),
    mode: property(thing, 'mode', as.oneOf('touch', 'interact')),
    respawnDelay: property(thing, 'respawnDelay', as.seconds),
  })
}

export function chestOptions(thing: PropertyOwner): OptionsOf<LevelChest> {
  return withoutUnset({
    loot: property(thing, 'loot', as.tag) ?? property(thing, 'lootTable', as.tag),
    slots: property(thing, 'slots', as.count),
    text: property(thing, 'text', as.text),
  })
}

/** In level units. An editor gives a new number property the value 0, so that counts as not set. */
export function radiusOf(thing: PropertyOwner, scale: number): number | undefined {
  return (property(thing, 'radius', as.size) ?? 0) * scale || undefined
}

export function capturePointOptions(thing: PropertyOwner, radius: number | undefined): OptionsOf<LevelCapturePoint> {
  return withoutUnset({
    radius,
    captureTime: property(thing, 'captureTime', as.seconds),
    score: property(thing, 'score', as.coordinate),
    scoreInterval: property(thing, 'scoreInterval', as.seconds) || undefined,
  })
}

/** `undefined` for a flag that does not say whose it is. */
export function flagOptions(thing: PropertyOwner, radius: number | undefined): OptionsOf<LevelFlag> | undefined {
  const team = property(thing, 'team', as.team)
  if (team === undefined) return undefined
  return withoutUnset({
    team,
    radius,
    returnDelay: property(thing, 'returnDelay', as.seconds),
    score: property(thing, 'score', as.coordinate),
  })
}

export function keyOf(door: PropertyOwner): string | undefined {
  return property(door, 'key', as.tag)
}

export function doorOptions(door: PropertyOwner): OptionsOf<LevelDoor> {
  const key = keyOf(door)
  const consumeKey = property(door, 'consumeKey', as.boolean)
  const startOpen = property(door, 'open', as.boolean)
  const kind = property(door, 'motion', as.oneOf('rotate', 'slide'))
  const duration = property(door, 'duration', as.seconds)
  return withoutUnset({
    motion: kind || duration !== undefined ? withoutUnset({ kind: kind ?? 'rotate', duration }) : undefined,
    // An editor gives a new number property the value 0, which must not slam the door.
    autoCloseDelay: property(door, 'autoClose', as.seconds) || undefined,
    startOpen,
    startLock: lockOf(door) ?? (key && !startOpen ? 'locked' : undefined),
    keyConditions: key ? [hasItem(key)] : undefined,
    keyCosts: key && consumeKey ? [itemCost(key)] : undefined,
  })
}

function lockOf(door: PropertyOwner): LevelDoor['startLock'] {
  const [lock, locked] = [
    property(door, 'lock', as.either(as.oneOf('locked', 'unlocked', 'picked'), as.boolean)),
    property(door, 'locked', as.boolean),
  ].map((value) => (value === true ? 'locked' : value === false ? 'unlocked' : value))
  if (lock && locked && (lock === 'locked') !== (locked === 'locked'))
    fail('levels.bad-property', door.where, 'lock and locked disagree; keep one of them')
  return lock ?? locked
}
