import type { World } from 'bitecs'
import * as play from 'bitplay'
import { createGame } from '../field.ts'
import type { Scenario, Trial } from '../scenario.ts'
import { addFighter, digest, placeOf, TEAMS } from '../work.ts'

/** Makes one team's fighters, at these places. */
type Recruit = (world: World, team: number, places: readonly play.Vec3[]) => number[]

const byCalls: Recruit = (world, team, places) => places.map((place) => addFighter(world, team, place))

const byCloning: Recruit = (world, team, places) => {
  const model = addFighter(world, team, places[0])
  return [model].concat(play.cloneEntity(world, model, places.length - 1, { positions: places.slice(1) }))
}

function describe(world: World, eid: number): number[] {
  const team = TEAMS.indexOf(play.getTeam(world, eid))
  return [team, play.getHealth(world, eid), play.getShield(world, eid), ...play.getPosition(world, eid)!]
}

/** Each round fills a new world. */
function trialOf(recruit: Recruit, size: number): Trial {
  const each = size / TEAMS.length
  const places = TEAMS.map((_, team) => Array.from({ length: each }, (__, index) => placeOf(team * each + index)))
  let world: World
  let teams: number[][] = []
  return {
    operations: size,
    prepare() {
      world = createGame('announced')
      // The last round's world is no part of the work.
      globalThis.gc?.()
    },
    run: () => void (teams = places.map((ofTeam, team) => recruit(world, team, ofTeam))),
    checksum: () => digest(teams.flat().flatMap((eid) => describe(world, eid))),
  }
}

export const scenario: Scenario = {
  description: 'making fighters of four teams, with cloneEntity and by calls',
  unit: 'fighter',
  sizes: [10_000, 100_000],
  warmUps: 2,
  rounds: 7,
  contenders: {
    bitplay: (size) => trialOf(byCloning, size),
    'bitplay, by calls': (size) => trialOf(byCalls, size),
  },
  needs: { bitplay: 'cloneEntity' },
}
