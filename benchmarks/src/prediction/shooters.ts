import type { World } from 'bitecs'
import * as play from 'bitplay'
import type { NetSettings } from 'bitplay/net'
import * as arms from 'bitplay/weapons'
import { squareOf } from '../field.ts'
import type { Trial } from '../scenario.ts'
import { digest, FRAME, MAX_HEALTH, TEAMS } from '../work.ts'
import { Controls, createGame, Seat } from './game.ts'

/** Steps that a message takes, each way. */
const DELAY = 3
/** Steps between two shots of a rifle. */
const SHOTS_APART = 6
const SPACING = 8

/** A round is the server's side of one step. The clients are whole games too, and run off the clock. */
export function trialOf(size: number, net: Partial<NetSettings>): Trial {
  const server = createGame(true, net)
  const postOf = squareOf(size, SPACING)
  const seats = Array.from({ length: size }, (_, index) => new Seat(server, addShooter(server, index, postOf(index))))
  let [steps, shots, hits] = [0, 0, 0]
  function run(): void {
    for (const { up } of seats) up.deliver(DELAY)
    play.step(server, FRAME)
  }
  function prepare(): void {
    steps++
    seats.forEach((seat, index) => {
      seat.down.deliver(DELAY)
      if (seat.me !== 0) control(seat, index, steps)
      play.step(seat.world, FRAME)
    })
  }
  while (steps < 60) {
    prepare()
    run()
  }
  play.on(server, arms.Fired, () => shots++)
  play.on(server, play.Damaged, () => hits++)
  return {
    operations: 1,
    prepare,
    run,
    count: () => hits,
    checksum() {
      const places = (): string => digest([shots, ...seats.flatMap(({ player }) => play.getPosition(server, player)!)])
      const isRewound = play.rewind(server, seats[0].player, places) !== places()
      if (shots === 0 || isRewound !== (net.maxRewind !== 0)) throw new Error('The room did not do its work')
      return places()
    },
  }
}

function addShooter(server: World, index: number, position: play.Vec3): number {
  const { player } = play.createPlayer(server, { id: `${index}`, team: TEAMS[index % TEAMS.length] })
  play.addHealth(server, play.getCharacter(server, player), { max: MAX_HEALTH })
  play.setPosition(server, player, position)
  play.giveItem(server, player, 'rifle')
  arms.wield(server, player, play.getStacks(server, player)[0].id)
  return player
}

/** Each runs in a circle and sweeps its aim. They open fire in turn, so that every step has its share of the shots. */
function control({ world, me }: Seat, index: number, steps: number): void {
  const heading = index + steps / 30
  play.setInput(world, me, Controls, { x: Math.cos(heading), z: Math.sin(heading), yaw: index - steps / 50 })
  // A client that draws another sees the past from then on.
  play.getDrawPosition(world, play.findPlayer(world, index === 0 ? '1' : '0'))
  if (steps === 30 + (index % SHOTS_APART)) void arms.requestStartFiring(world, me)
}
