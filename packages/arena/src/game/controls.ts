// What a person can do: requests, which the authority checks in the same way for local and remote players.

import {
  bool,
  cos,
  createComponent,
  defineRequest,
  f32,
  f64,
  getCharacter,
  getDelta,
  getPosition,
  getRelation,
  getTime,
  has,
  hasRoom,
  isInPlay,
  isVisible,
  OK,
  refuse,
  registerRequest,
  setPosition,
  sin,
  write,
  type Component,
  type Vec3,
} from '@bitplay/gameplay'
import { distanceBetween } from '@bitplay/rules'
import { query, type World } from 'bitecs'
import type { Arena } from './arena.ts'
import { throwGrenade } from './grenades.ts'
import { fire, GUN_RANGE_METRES } from './gun.ts'
import { oldestFirst } from './oldest-first.ts'

const METRES_PER_SECOND = 4.5
const RELOAD_SECONDS = 0.25
const THROW_METRES = 9

const UNIT = { min: -1, max: 1 }
const FINITE = { min: -1e9, max: 1e9 }
const INTENT = { moveX: f32(0, UNIT), moveY: f32(0, UNIT), aim: f32(0, { min: -4, max: 4 }), firing: bool() }
const PILOT = { ...INTENT, shootsAt: f64() }

/** Sets where the player walks and aims, and whether it fires, until the next one. */
export const Steer = defineRequest('arena.steer', INTENT)
/** Throws a grenade at a place, or as far towards it as the range and the walls allow. */
export const Throw = defineRequest('arena.throw', { x: f64(0, FINITE), y: f64(0, FINITE) })

/** What a person's character has been told to do. */
export type PilotComponent = Component<typeof PILOT>

export function createPilot(world: World): PilotComponent {
  return createComponent(world, 'arena.pilot', PILOT)
}

/** Every machine declares the requests. */
export function registerControls(arena: Arena): void {
  const { world, Pilot, metre } = arena
  registerRequest(world, Steer, (player, intent) => {
    const character = getCharacter(world, player)
    if (!has(world, character, Pilot)) return refuse('game.no-body', 'You have no body to steer.')
    write(world, character, Pilot, intent)
    return OK
  })
  registerRequest(
    world,
    Throw,
    (player, { x, y }) => {
      const from = getPosition(world, player)
      if (!from) return refuse('game.no-body', 'You are nowhere.')
      const share = Math.min(1, (THROW_METRES * metre) / distanceBetween(from, [x, y]))
      const landing = trace(world, from, [from[0] + (x - from[0]) * share, from[1] + (y - from[1]) * share, 0])
      return throwGrenade(world, arena.Grenade, getCharacter(world, player), landing)
        ? OK
        : refuse('game.no-grenade', 'You have no grenade.')
    },
    { inPlay: true },
  )
}

/** For a person whose link has dropped, and who would otherwise run and fire until it returns. */
export function standStill({ world, Pilot }: Arena, player: number): void {
  const character = getCharacter(world, player)
  if (has(world, character, Pilot)) write(world, character, Pilot, { moveX: 0, moveY: 0, firing: false })
}

/** The system that carries out what people have asked for. */
export function runPilots(arena: Arena): void {
  const { world, Pilot } = arena
  for (const eid of oldestFirst(world, Pilot)) {
    const position = getPosition(world, eid)
    if (!position || !isInPlay(world, eid)) continue
    move(arena, eid, position)
    if (Pilot.firing[eid] && getTime(world) >= Pilot.shootsAt[eid]) shoot(arena, eid, position)
  }
}

/** One axis at a time, so that the character slides along walls. */
function move({ world, play, Pilot, metre }: Arena, eid: number, position: Vec3): void {
  const wish = [Pilot.moveX[eid], Pilot.moveY[eid]]
  const stride = (METRES_PER_SECOND * metre * getDelta(world)) / Math.max(1, distanceBetween(wish, [0, 0]))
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
  setPosition(world, eid, position, Pilot.aim[eid])
}

/** -1 or 1 if a short sidestep along `axis` would clear the corner ahead, so that doorways need no exact aim; or 0. */
function findWayRound(ahead: number[], axis: number, metre: number, fits: (place: number[]) => boolean): number {
  const sidesteps = [0.15, -0.15, 0.3, -0.3, 0.45, -0.45, 0.6, -0.6]
  return Math.sign(sidesteps.find((metres) => fits(ahead.with(axis, ahead[axis] + metres * metre))) ?? 0)
}

function shoot({ world, play, Pilot, metre }: Arena, eid: number, from: Vec3): void {
  const [dx, dy] = [cos(Pilot.aim[eid]), sin(Pilot.aim[eid])]
  const along = (distance: number): Vec3 => [from[0] + dx * distance, from[1] + dy * distance, 0]
  let reach = distanceBetween(from, trace(world, from, along(GUN_RANGE_METRES * metre)))
  let victim = 0
  for (const other of query(world, [play.core.Character])) {
    const place = getPosition(world, other)
    if (!place || !isInPlay(world, other) || getRelation(world, eid, other) !== 'hostile' || other === eid) continue
    const ahead = (place[0] - from[0]) * dx + (place[1] - from[1]) * dy
    if (ahead > 0 && ahead < reach && distanceBetween(along(ahead), place) <= play.core.Character.radius[other])
      [reach, victim] = [ahead, other]
  }
  write(world, eid, Pilot, { shootsAt: getTime(world) + RELOAD_SECONDS })
  fire(world, eid, from, along(reach), victim)
}

/** How far a line gets before a wall stops it, found by bisection. */
function trace(world: World, from: Vec3, to: Vec3): Vec3 {
  if (isVisible(world, from, to)) return to
  const at = (share: number): Vec3 => [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share, 0]
  let clear = 0
  for (let half = 0.5; half > 0.01; half /= 2) if (isVisible(world, from, at(clear + half))) clear += half
  return at(clear)
}
