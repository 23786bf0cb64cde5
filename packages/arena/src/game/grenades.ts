import {
  addSpawnDanger,
  applyEffect,
  attach,
  attributeTo,
  coreOf,
  createComponent,
  Damaged,
  deadline,
  findNear,
  getPosition,
  getTime,
  isVisible,
  on,
  queueBlast,
  removeItem,
  setPosition,
  write,
  type Component,
  type EffectOptions,
  type Position,
} from '@bitplay/gameplay'
import { addEntity, type World } from 'bitecs'
import { GRENADE } from './items.ts'
import { oldestFirst } from './oldest-first.ts'

export const BLAST_METRES = 3
const BLAST = 'damage.blast'
const BLAST_DAMAGE = 60
const FUSE_SECONDS = 0.8
const BURNING: EffectOptions = { effect: 'effect.burning', duration: 3, interval: 0.5, damage: 3, type: 'damage.fire' }

const FIELDS = { explodesAt: deadline(explode) }

/** A thrown grenade. One whose fuse is not lit has gone off, and waits to be thrown again. */
export type GrenadeComponent = Component<typeof FIELDS>

export function installGrenades(world: World): GrenadeComponent {
  on(world, Damaged, ({ target, source, type }) => {
    if (type === BLAST) applyEffect(world, target, { ...BURNING, source })
  })
  return createComponent(world, 'arena.grenade', FIELDS, { replicate: 'all' })
}

/** Keeps spawns out of the blast of every lit grenade, whoever threw it. */
export function avoidGrenades(world: World, Grenade: GrenadeComponent): void {
  const isInBlast = (place: Position): boolean =>
    findNear(world, place, blastRadius(world), { with: Grenade }).some(
      (grenade) => Grenade.explodesAt[grenade] !== Infinity && isVisible(world, getPosition(world, grenade)!, place),
    )
  addSpawnDanger(world, isInBlast, { name: 'grenade' })
}

function blastRadius(world: World): number {
  return BLAST_METRES * coreOf(world).settings.unitsPerMetre
}

/** Spends one of the thrower's grenades, if it has any. The thrower gets the credit, even if it dies first. */
export function throwGrenade(world: World, Grenade: GrenadeComponent, thrower: number, at: Position): boolean {
  if (!removeItem(world, thrower, GRENADE).ok) return false
  const grenade = findSpent(world, Grenade) ?? attach(world, addEntity(world), Grenade)
  setPosition(world, grenade, at)
  attributeTo(world, grenade, thrower)
  write(world, grenade, Grenade, { explodesAt: getTime(world) + FUSE_SECONDS })
  return true
}

/** Grenades are pooled, because bitECS gets slow at making and removing one id over and over. */
function findSpent(world: World, Grenade: GrenadeComponent): number | undefined {
  return oldestFirst(world, Grenade).find((grenade) => Grenade.explodesAt[grenade] === Infinity)
}

function explode(world: World, grenade: number): void {
  const position = getPosition(world, grenade)
  const radius = blastRadius(world)
  if (position) queueBlast(world, { position, radius, amount: BLAST_DAMAGE, source: grenade, type: BLAST })
}
