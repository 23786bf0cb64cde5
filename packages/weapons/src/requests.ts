import {
  defineRequest,
  f32,
  f64,
  registerRequest,
  request,
  tag,
  transact,
  type Position,
  type Result,
} from '@bitplay/core'
import type { World } from 'bitecs'
import { startFiring, stopFiring } from './firing/trigger.ts'
import { throwItem } from './projectiles/throw.ts'
import { weaponsState } from './state.ts'
import { cancelReload, reload } from './wielding/reload.ts'
import { aim, wield } from './wielding/wield.ts'

/** For firing, all 0 keeps the aim. */
const DIRECTION = { x: f32(), y: f32(), z: f32() }
const NO_ANSWER = { answer: {} }
const PREDICTED = { predict: 'optional' } as const

const Wield = defineRequest('weapons.wield', { stack: f64(0, { min: 0 }) }, NO_ANSWER)
const Aim = defineRequest('weapons.aim', DIRECTION)
const StartFiring = defineRequest('weapons.start-firing', DIRECTION)
const StopFiring = defineRequest('weapons.stop-firing', {})
const Reload = defineRequest('weapons.reload', {})
const CancelReload = defineRequest('weapons.cancel-reload', {})
const ThrowItem = defineRequest('weapons.throw', { item: tag(), x: f64(), y: f64(), z: f64() })

/** The actions check life, ammunition and rate themselves. */
export function registerWeaponRequests(world: World): void {
  registerRequest(world, Wield, (player, { stack }) => wield(world, player, stack), PREDICTED)
  registerRequest(world, Aim, (player, { x, y, z }) => aim(world, player, [x, y, z]), { ...PREDICTED, inPlay: true })
  registerRequest(
    world,
    StartFiring,
    (player, { x, y, z }) =>
      transact(world, () => {
        if (x !== 0 || y !== 0 || z !== 0) aim(world, player, [x, y, z])
        return startFiring(world, player)
      }),
    PREDICTED,
  )
  registerRequest(world, StopFiring, (player) => stopFiring(world, player), PREDICTED)
  registerRequest(world, Reload, (player) => reload(world, player), PREDICTED)
  registerRequest(world, CancelReload, (player) => cancelReload(world, player), PREDICTED)
  registerRequest(world, ThrowItem, (player, { item, x, y, z }) => throwItem(world, player, item, [x, y, z]), PREDICTED)
}

/** `wield` as a request. */
export function requestWield(world: World, player: number, stack: number): Promise<Result> {
  return request(weaponsState(world).world, player, Wield, { stack })
}

/** `aim` as a request. For an aim that turns in every frame, call `aim` from an input instead. */
export function requestAim(world: World, player: number, direction: Position): Promise<Result> {
  return request(weaponsState(world).world, player, Aim, toFields(direction))
}

/** `startFiring` as a request, with `direction` after `aim`. */
export function requestStartFiring(world: World, player: number, direction?: Position): Promise<Result> {
  return request(weaponsState(world).world, player, StartFiring, direction === undefined ? {} : toFields(direction))
}

/** `stopFiring` as a request. */
export function requestStopFiring(world: World, player: number): Promise<Result> {
  return request(weaponsState(world).world, player, StopFiring)
}

/** `reload` as a request. */
export function requestReload(world: World, player: number): Promise<Result> {
  return request(weaponsState(world).world, player, Reload)
}

/** `cancelReload` as a request. */
export function requestCancelReload(world: World, player: number): Promise<Result> {
  return request(weaponsState(world).world, player, CancelReload)
}

/** `throwItem` as a request. */
export function requestThrowItem(world: World, player: number, item: string, target: Position): Promise<Result> {
  return request(weaponsState(world).world, player, ThrowItem, { item, ...toFields(target) })
}

/** What is no vector becomes NaN, which the request refuses. */
function toFields(direction: Position | null): Record<keyof typeof DIRECTION, number> {
  return { x: direction?.[0] ?? NaN, y: direction?.[1] ?? NaN, z: direction?.[2] ?? 0 }
}
