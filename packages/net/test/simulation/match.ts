import * as play from '@bitplay/gameplay'
import { Dice, Simulator, type Scenario } from '@bitplay/testing/engine'
import { failure } from '../../../save/test/simulation/checks.ts'
import { startMeddling } from '../../../save/test/simulation/meddler.ts'
import { Move } from '../../../save/test/simulation/move.ts'
import { populate, rulesFor } from '../../../save/test/simulation/simulation.ts'
import { isSabotage, makeMove } from '../../../save/test/simulation/turn.ts'
import { addRelevance, findByNetId, getNetId } from '../../src/index.ts'
import { createMachine, nearness, predicts, Walk, type Machine } from './machine.ts'
import { REMOTE_REQUESTS } from './requests.ts'
import { changeSecrets, Ping } from './secrets.ts'

/** The same in the tests and the soak, so that the soak replays a failure at a match's last settling too. */
export const MATCH_STEPS = 150

function createScenario(seed: number): Scenario<Machine> {
  let server: Machine
  let faults: string[]
  let tickets = 0

  async function ping({ world }: Move, me: number, id: string): Promise<play.Result> {
    const ticket = ++tickets
    const result = await play.request(world, me, Ping, { ticket })
    if (result.ok && (result.ticket !== ticket || result.from !== id || !server.pings.has(ticket)))
      faults.push(`request ${ticket} of ${id} got another's answer, ${JSON.stringify(result)}`)
    return result
  }

  return {
    ...rulesFor(0.05, 0.05),
    seed,
    pace: { mostActions: 6, reload: 0, dropTwin: 0, saveOrLoad: 0.1, linkStep: 1 },
    // The last one's player does not exist yet.
    clients: ['a', 'b', 'c', 'e'],
    build(role, found) {
      faults = found
      const machine = createMachine(seed, role === 'server', faults)
      // Every third seed limits clients to what is near them.
      if (role === 'server' && seed % 3 === 0) addRelevance(machine.world, nearness(machine))
      if (role === 'server') server = populate(machine, seed)
      startMeddling(machine, seed, role === 'server' ? 0.2 : 0.05)
      return machine
    },
    async act(machine, moveSeed) {
      const move = new Move(machine, `${moveSeed} secrets`)
      if (!move.chance(0.25)) return makeMove(machine, moveSeed)
      changeSecrets(move, machine.secrets)
      return { action: 'secrets', answer: 'idle' }
    },
    clientSteps(moveSeed) {
      const dice = new Dice(moveSeed)
      return Array.from({ length: dice.int(0, 2) }, () => dice.pick([0, 1 / 60, 0.1, dice.real(0, 0.6)]))
    },
    ask(client, id, moveSeed) {
      const m = new Move(client, moveSeed)
      const { world } = m
      const me = play.getLocalPlayer(world)
      const walkUp = (target: number) => {
        const original = findByNetId(server.world, getNetId(world, target))
        new Move(server, `${m.int(0, 1e9)}`).walkUp(play.findPlayer(server.world, id), original)
        return target
      }
      const wantsBack = play.isAwaitingRespawn(world, me) && m.chance(0.7)
      const name = wantsBack ? 'respawn' : m.pick(['ping', ...Object.keys(REMOTE_REQUESTS)])
      const answer = name === 'ping' ? ping(m, me, id) : REMOTE_REQUESTS[name]({ m, world, me, walkUp })
      return { name: `remote ${name}`, answer }
    },
    steer({ world }, _, moveSeed) {
      const dice = new Dice(moveSeed)
      const values = dice.chance(0.2) ? undefined : { x: dice.real(-1, 1), z: dice.real(-1, 1) }
      return predicts(seed) && play.setInput(world, play.getLocalPlayer(world), Walk, values).ok ? 'walks' : undefined
    },
    isExpected: (error, { poison }) =>
      isSabotage(error) || (poison !== undefined && String(error).includes('is kept from clients')),
    receive(machine, deliver, moveSeed) {
      machine.sabotaged = new Dice(moveSeed).chance(0.1)
      deliver()
      machine.sabotaged = false
    },
  }
}

/** The simulation's game on a server, with clients on bad links. */
export class Match extends Simulator<Machine> {
  constructor(readonly seed: number) {
    super(createScenario(seed))
    this.seats[0].connect(`${seed} first`)
  }

  /** Goes on for so many steps, and ends as the links settle. It rejects at the first fault. */
  async run(steps: number): Promise<this> {
    try {
      for (let i = 0; i < steps; i++) for (const move of this.planStep()) await this.play(move)
      await this.play(this.planEnd())
      return this
    } catch (cause) {
      throw failure(this.seed, `step ${this.steps} with clients, ${this.doing}`, cause)
    }
  }
}
