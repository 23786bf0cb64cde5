// What a person can do beside bitplay's own requests. The authority runs it, and the person's client runs it ahead.

import {
  bool,
  cos,
  defineInput,
  f32,
  getCharacter,
  getPosition,
  hasRoom,
  isDowned,
  isInPlay,
  predictRequests,
  registerInput,
  setPosition,
  sin,
  type Values,
} from '@bitplay/gameplay'
import { distanceBetween } from '@bitplay/rules'
import { aim } from '@bitplay/weapons'
import type { Arena } from './arena.ts'
import { tapTrigger } from './weapons.ts'

const METRES_PER_SECOND = 4.5
const CRAWL_METRES_PER_SECOND = 1

const UNIT = { min: -1, max: 1 }
const INTENT = { moveX: f32(0, UNIT), moveY: f32(0, UNIT), aim: f32(0, { min: -4, max: 4 }), firing: bool() }
type Intent = Values<typeof INTENT>

/** Where the player walks and aims, and whether it fires. It is sampled once a step. */
export const Steer = defineInput('arena.steer', INTENT, { rate: 30 })

/** Every machine declares the controls. */
export function registerControls(arena: Arena): void {
  const { world } = arena
  predictRequests(world)
  // Not `inPlay`, which would turn away the downed: they crawl.
  registerInput(world, Steer, (player, intent, dt) => {
    if (!isInPlay(world, player)) return
    move(arena, getCharacter(world, player), intent, dt)
    aim(world, player, [cos(intent.aim), sin(intent.aim)])
    if (intent.firing) tapTrigger(world, player)
  })
}

/** One axis at a time, so that the character slides along walls. */
function move({ world, play, metre }: Arena, eid: number, intent: Intent, dt: number): void {
  const position = getPosition(world, eid)
  if (!position) return
  const wish = [intent.moveX, intent.moveY]
  const speed = isDowned(world, eid) ? CRAWL_METRES_PER_SECOND : METRES_PER_SECOND
  const stride = (speed * metre * dt) / Math.max(1, distanceBetween(wish, [0, 0]))
  const radius = play.core.Character.radius[eid]
  // A character caught in a closing door gets a smaller radius, so that it can walk out.
  const clearance = hasRoom(world, position, radius) ? radius : radius / 8
  const fits = (place: readonly number[]): boolean => hasRoom(world, place, clearance)
  for (const [axis, other] of [
    [0, 1],
    [1, 0],
  ]) {
    const next = position.with(axis, position[axis] + wish[axis] * stride)
    const sidestep = fits(next) || wish[other] !== 0 ? 0 : findWayRound(next, other, metre, fits)
    const place = sidestep === 0 ? next : position.with(other, position[other] + sidestep * stride)
    if (fits(place)) Object.assign(position, place)
  }
  setPosition(world, eid, position, intent.aim)
}

/** -1 or 1 if a short sidestep along `axis` would clear the corner ahead, so that doorways need no exact aim; or 0. */
function findWayRound(ahead: number[], axis: number, metre: number, fits: (place: number[]) => boolean): number {
  const sidesteps = [0.15, -0.15, 0.3, -0.3, 0.45, -0.45, 0.6, -0.6]
  return Math.sign(sidesteps.find((metres) => fits(ahead.with(axis, ahead[axis] + metres * metre))) ?? 0)
}
