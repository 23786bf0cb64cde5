import {
  checkCanAct,
  distanceBetween,
  emit,
  findGround,
  getPosition,
  getTime,
  read,
  tagName,
  write,
  type Position,
  type Vec3,
} from '@bitplay/core'
import { isDestroyed, setTransform, sortBySerial } from '@bitplay/core/plugin'
import { roundTime } from '@bitplay/rules'
import { FlagCaptured, FlagDropped, FlagReturned, FlagTaken } from '../events.ts'
import { award } from '../scores/scores.ts'
import { findContenders, getSide } from '../scores/sides.ts'
import type { MatchWorld } from '../state.ts'

const UNTOUCHED = { carrier: 0, carrierTeam: '', dropper: 0, returnsAt: Infinity }

function homeOf({ Flag }: MatchWorld, flag: number): Vec3 {
  return [Flag.homeX[flag], Flag.homeY[flag], Flag.homeZ[flag]]
}

function announce({ world, Flag }: MatchWorld, event: typeof FlagTaken, flag: number, by: number): void {
  emit(world, event, { flag, team: tagName(world, Flag.team[flag]), by })
}

/** The flag that this very character carries, or 0. */
export function flagCarriedBy({ flags, Flag }: MatchWorld, character: number): number {
  for (let i = 0; character !== 0 && i < flags.size; i++)
    if (Flag.carrier[flags.items[i]] === character) return flags.items[i]
  return 0
}

function putHome(match: MatchWorld, flag: number): void {
  write(match.world, flag, match.Flag, { ...UNTOUCHED, status: 'home' })
  setTransform(match.world, flag, homeOf(match, flag))
}

export function sendHome(match: MatchWorld, flag: number, by = 0): void {
  putHome(match, flag)
  announce(match, FlagReturned, flag, by)
}

export function resetFlags(match: MatchWorld): void {
  for (const flag of match.flags.toArray()) putHome(match, flag)
}

/** Lays a carried flag on the ground. Without any, as over a pit, it goes home. */
export function putDown(match: MatchWorld, flag: number): void {
  const { world, Flag } = match
  const dropper = Flag.carrier[flag]
  const from = getPosition(world, dropper) ?? getPosition(world, flag)
  const ground = from && findGround(world, from)
  announce(match, FlagDropped, flag, dropper)
  if (!ground || Flag.returnDelay[flag] === 0) return sendHome(match, flag)
  const returnsAt = roundTime(getTime(world) + Flag.returnDelay[flag])
  write(world, flag, Flag, { ...UNTOUCHED, status: 'dropped', dropper, returnsAt })
  setTransform(world, flag, ground)
}

/** Moves the carried flags along, and drops those whose carrier is gone, cannot act or has changed sides. */
export function followCarriers(match: MatchWorld): void {
  const { world, Flag } = match
  for (const flag of sortBySerial(world, match.flags.toArray())) {
    const { status, carrier, carrierTeam } = read(world, flag, Flag)
    if (status !== 'carried') continue
    const canCarry = carrier !== 0 && !isDestroyed(world, carrier) && checkCanAct(world, carrier).ok
    const position = canCarry && getSide(world, carrier) === carrierTeam && getPosition(world, carrier)
    if (position) setTransform(world, flag, position)
    else putDown(match, flag)
  }
}

/** Lets characters take and return the flags that they touch, and then capture those that they have brought home. */
export function reviewFlags(match: MatchWorld): void {
  const flags = sortBySerial(match.world, match.flags.toArray())
  for (const flag of flags) touch(match, flag)
  for (const flag of flags.filter((each) => isBroughtHome(match, each))) {
    const { carrier, carrierTeam, score } = read(match.world, flag, match.Flag)
    putHome(match, flag)
    announce(match, FlagCaptured, flag, carrier)
    award(match, carrierTeam, score, carrier)
  }
}

function touch(match: MatchWorld, flag: number): void {
  const { world, Flag } = match
  const { status, team, radius, dropper } = read(world, flag, Flag)
  const position = status === 'carried' ? undefined : getPosition(world, flag)
  if (!position) return
  const near = findContenders(world, position, radius)
  if (dropper !== 0 && !near.includes(dropper)) write(world, flag, Flag, { dropper: 0 })
  const mayTouch = (who: number): boolean =>
    getSide(world, who) === team ? status === 'dropped' : flagCarriedBy(match, who) === 0
  const toucher = near.find((who) => who !== dropper && mayTouch(who))
  if (toucher === undefined) return
  const side = getSide(world, toucher)
  if (side === team) return sendHome(match, flag, toucher)
  write(world, flag, Flag, { ...UNTOUCHED, status: 'carried', carrier: toucher, carrierTeam: side })
  announce(match, FlagTaken, flag, toucher)
}

/** Whether its carrier touches a flag of its own side that is at home. */
function isBroughtHome(match: MatchWorld, flag: number): boolean {
  const { world, Flag } = match
  const position = getPosition(world, Flag.carrier[flag])
  const isWithin = (at: Position, base: number): boolean =>
    distanceBetween(at, homeOf(match, base)) <= Flag.radius[base]
  const isOwnBase = (base: number): boolean =>
    Flag.team[base] === Flag.carrierTeam[flag] && read(world, base, Flag).status === 'home'
  // Where two bases overlap, one who stands in both would take and capture without end.
  if (!position || isWithin(position, flag)) return false
  return match.flags.toArray().some((base) => isOwnBase(base) && isWithin(position, base))
}
