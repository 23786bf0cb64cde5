import type { Credit } from '@bitplay/combat'
import { addRow, attach, getTime, isPredicting, write, type Vec3 } from '@bitplay/core'
import { createEntity, isDestroyed, sortBySerial } from '@bitplay/core/plugin'
import { roundTime } from '@bitplay/rules'
import type { ProjectileOptions } from '../definitions/options.ts'
import type { WeaponsState } from '../state.ts'

/** A client is not sent the counter, so it numbers those that it predicts from far beyond. */
const PREDICTED_IDS = 0xf0000000

/** Puts a projectile in flight. `direction` is of length 1, or less for a throw at less than full speed. */
export function launch(
  state: WeaponsState,
  item: string,
  { speed, lifetime }: ProjectileOptions,
  [x, y, z]: Vec3,
  direction: Vec3,
  credit: Credit,
): void {
  const { world, Carrier } = state
  const carrier = findCarrier(state)
  const startedAt = getTime(world)
  const id = (Carrier.lastId[carrier] % 0xffffffff) + 1
  const isIdle = Carrier.sweepAt[carrier] === Infinity
  write(world, carrier, Carrier, { lastId: id, sweepAt: isIdle ? nextSweep(state) : undefined })
  const [velocityX, velocityY, velocityZ] = direction.map((part) => part * speed)
  const flight = { startedAt, endsAt: roundTime(startedAt + lifetime), x, y, z, velocityX, velocityY, velocityZ }
  addRow(world, carrier, state.Projectile, { id, item, ...flight, ...credit })
}

function findCarrier({ world, carriers, Carrier }: WeaponsState): number {
  const [oldest] = sortBySerial(world, carriers.toArray()).filter((eid) => !isDestroyed(world, eid))
  return oldest ?? attach(world, createEntity(world), Carrier, { lastId: isPredicting(world) ? PREDICTED_IDS : 0 })
}

/** Sweeps fall on the multiples of their interval, so that the length of a step decides nothing. */
export function nextSweep({ world, settings: { sweepRate } }: WeaponsState): number {
  const now = getTime(world)
  const count = Math.round(now * sweepRate)
  return roundTime(count / sweepRate) > now ? roundTime(count / sweepRate) : roundTime((count + 1) / sweepRate)
}
