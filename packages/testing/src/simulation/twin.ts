import { engineOf, type Call } from '@bitplay/core/engine'
import { hashWorld, loadWorld, saveWorld } from '@bitplay/save'
import { diffWithSave } from '@bitplay/save/engine'
import type { World } from 'bitecs'
import { describeCall, listHeldInputs, perform, releaseInputs, toPortable } from '../recording/calls.ts'
import { collectRewinds, withRewinds, type Rewind } from '../recording/rewinds.ts'
import { describeError } from './describe.ts'
import type { SimulatedGame } from './options.ts'

/** Loads a save of the same game, which must open whole. */
export function loadWhole(world: World, save: Uint8Array): void {
  const result = loadWorld(world, save)
  if (!result.ok) throw new Error(`the save was refused. ${result.message}`)
  if (result.unknown.length > 0) throw new Error(`the load did not know ${JSON.stringify(result.unknown)}`)
}

/** A world that was loaded from the server's save, and is given the same calls. It must stay the same. */
export class Twin<Game extends SimulatedGame> {
  game: Game | undefined
  /** Whether the server's calls are a part of something that the twin will be given itself. */
  private isMuted = false
  /** The first call that drew from `Math.random` since the two last agreed. */
  private unseeded: string | undefined

  constructor(
    private readonly server: World,
    private readonly faults: string[],
  ) {
    engineOf(server).calls.observers.add((call) => this.follow(call))
  }

  load(game: Game): void {
    this.game = game
    loadWhole(game.world, saveWorld(this.server, { exact: true }))
    const engine = engineOf(game.world)
    releaseInputs(engine)
    for (const call of listHeldInputs(engineOf(this.server))) perform(engine, call)
    this.compare()
  }

  /** Does one of the host's things in the server, and then here. Gives both answers. */
  async echo<T>(server: Game, run: (game: Game) => T | Promise<T>): Promise<[T, T]> {
    const { game } = this
    const takeRewinds = collectRewinds(engineOf(this.server))
    this.isMuted = true
    const first = await run(server)
    this.isMuted = false
    const rewinds = takeRewinds()
    return [first, game ? await this.repeat(game, "one of the host's actions", rewinds, () => run(game)) : first]
  }

  /** Throws unless the two are equal. */
  compare(): void {
    const { server, game, unseeded } = this
    this.unseeded = undefined
    if (!game || hashWorld(server) === hashWorld(game.world)) return
    const save = saveWorld(server, { exact: true, verify: false })
    const where = diffWithSave(game.world, save, ['the reloaded world', 'the original'])?.message
    const why = unseeded
      ? `Math.random was called in ${unseeded}: use random(world).`
      : 'Does the game keep state outside its declarations, or depend on entity ids, query order or the real time?'
    throw new Error(`the reloaded world has gone its own way. ${where ?? 'Only the hashes differ.'} ${why}`)
  }

  /** Runs the twin's part in something, and notes whether that draws numbers which no seed decides. */
  private repeat<T>({ world }: Game, what: string, rewinds: readonly Rewind[], run: () => T): T {
    const { random } = Math
    // `Reflect.set` does not throw where `Math` is frozen.
    Reflect.set(Math, 'random', () => {
      this.unseeded ??= what
      return random()
    })
    try {
      return withRewinds(engineOf(world), rewinds, run)
    } finally {
      Reflect.set(Math, 'random', random)
    }
  }

  private follow(call: Call): () => void {
    const { game } = this
    if (!game || this.isMuted) return () => {}
    const portable = toPortable(engineOf(this.server), call)
    const takeRewinds = collectRewinds(engineOf(this.server))
    return () => {
      try {
        this.repeat(game, describeCall(portable), takeRewinds(), () => perform(engineOf(game.world), portable))
      } catch (error) {
        this.faults.push(`${describeCall(portable)} threw: ${describeError(error)}`)
      }
    }
  }
}
