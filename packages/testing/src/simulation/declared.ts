import { addPlayer, coreOf, findPlayer, request, setInput, step, type Fields } from '@bitplay/core'
import { engineOf } from '@bitplay/core/engine'
import { getSeed, is, show } from '@bitplay/core/plugin'
import { addEntity, removeEntity } from 'bitecs'
import { checkState } from './checks.ts'
import { describeError, describeValue, describeEntity } from './describe.ts'
import { Dice } from './dice.ts'
import type { Invariant, SimulatedGame, SimulateOptions } from './options.ts'
import { findArguments, type Draw } from './rehearse.ts'
import type { Asked, Outcome, Pace, Scenario } from './scenario.ts'
import { Values } from './values.ts'

/** A user's game, played by what it has declared. */
export class DeclaredScenario<Game extends SimulatedGame> implements Scenario<Game> {
  readonly seed: number
  readonly pace: Pace
  readonly clients: readonly string[]
  readonly locals: readonly string[]
  readonly clientsMakeEntities = true

  constructor(private readonly options: SimulateOptions<Game>) {
    const { seed = 1, clients = 2, dt = 0.05, actions = {} } = options
    const mostActions = Object.keys(actions).length > 0 ? 1 : 0
    this.seed = seed
    this.pace = { mostActions, reload: 0.05, dropTwin: 0, saveOrLoad: 0.02, linkStep: dt }
    this.clients = Array.from({ length: clients }, (_, i) => `p${i + 1}`)
    this.locals = clients === 0 ? ['p1'] : []
  }

  build(role: 'server' | 'twin' | 'client', faults: string[]): Game {
    const { seed } = this
    const authority = role !== 'client'
    const game = this.options.build({ authority, seed, debug: (finding) => void faults.push(finding) })
    if (!is.object.test(game?.world)) throw new Error(`simulate: build must return { world }, got ${show(game)}`)
    const { world } = game
    if (coreOf(world).settings.authority !== authority || (authority && getSeed(world) !== String(seed)))
      throw new Error("simulate: build must pass what it is given on as core's options, as in installCore(world, core)")
    if (role === 'server') this.start(game)
    // So that what is made from now on has other entity ids than on the server.
    if (role === 'twin')
      for (const eid of [addEntity(world), addEntity(world), addEntity(world)]) removeEntity(world, eid)
    return game
  }

  join(game: Game, id: string): void {
    if (this.options.join) this.options.join(game, id)
    else addPlayer(game.world, addEntity(game.world), { id })
    if (findPlayer(game.world, id) === 0) throw new Error(`simulate: join made no player with the id ${show(id)}`)
  }

  async act(game: Game, seed: string): Promise<Outcome> {
    const dice = new Dice(seed)
    const [action, run] = dice.pick(Object.entries(this.options.actions ?? {}))
    const result = run(game, dice)
    return { action, answer: is.result.test(result) && !result.ok ? result.reason : 'ok' }
  }

  step({ world }: Game): void {
    step(world, this.pace.linkStep)
  }

  clientSteps(): number[] {
    return [this.pace.linkStep]
  }

  ask(game: Game, id: string, seed: string): Asked | undefined {
    const { world } = game
    const dice = new Dice(seed)
    const player = findPlayer(world, id)
    const registered = dice.pick([...engineOf(world).requests.values()])
    if (!registered || player === 0) return undefined
    const definition = registered.request
    const values = findArguments(world, player, registered, this.drawer(game, player, definition, dice), dice)
    if (!values) return undefined
    const detail = describeValues(game, definition.fields, values)
    return { name: definition.name, detail, answer: request(world, player, definition, values) }
  }

  steer(game: Game, id: string, seed: string): string | undefined {
    const { world } = game
    const dice = new Dice(seed)
    const player = findPlayer(world, id)
    const input = dice.pick([...engineOf(world).inputs.values()])?.input
    if (!input || player === 0) return undefined
    const values = dice.chance(0.1) ? undefined : this.drawer(game, player, input, dice)()
    const result = setInput(world, player, input, values)
    if (!result.ok) throw new Error(`args gave bad values for ${input.name}. ${result.message}`)
    return values ? `sets ${input.name} to ${describeValues(game, input.fields, values)}` : `stops ${input.name}`
  }

  check(game: Game): string | undefined {
    return checkState(game.world) ?? findBroken(game, this.options.invariants)
  }

  checkClient(game: Game): string | undefined {
    return findBroken(game, this.options.clientInvariants)
  }

  private start(game: Game): void {
    const engine = engineOf(game.world)
    const stray = Object.keys(this.options.args ?? {}).find(
      (name) => !engine.requests.has(name) && !engine.inputs.has(name),
    )
    if (stray !== undefined) throw new Error(`simulate: args names ${show(stray)}, which is no request or input`)
    // Players belong to play: a client's level and a fresh world have none.
    engine.endSetUp()
    for (const id of [...this.clients, ...this.locals]) this.join(game, id)
  }

  private drawer(game: Game, player: number, { name, fields }: { name: string; fields: Fields }, dice: Dice): Draw {
    const choose = this.options.args?.[name]
    const values = new Values(game.world, player, dice)
    return () => {
      const chosen = choose ? choose(game, player, dice) : {}
      return chosen && { ...values.draw(fields), ...chosen }
    }
  }
}

function describeValues({ world }: SimulatedGame, fields: Fields, values: Record<string, unknown>): string {
  const describe = (name: string, value: unknown): string =>
    fields[name]?.kind === 'entity' && value ? describeEntity(world, value as number) : describeValue(value)
  const pairs = Object.entries(values).map(([name, value]) => `${name}: ${describe(name, value)}`)
  return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}'
}

function findBroken<Game>(game: Game, invariants: Readonly<Record<string, Invariant<Game>>> = {}): string | undefined {
  for (const [name, invariant] of Object.entries(invariants)) {
    const broken = `the invariant ${JSON.stringify(name)} is broken`
    let answer: unknown
    try {
      answer = invariant(game)
    } catch (error) {
      answer = describeError(error)
    }
    if (answer instanceof Promise) return `the invariant ${JSON.stringify(name)} must not be async`
    if (answer === false || answer === '') return `${broken}.`
    if (typeof answer === 'string') return `${broken}: ${answer}`
  }
  return undefined
}
