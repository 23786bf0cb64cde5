import { findByStableId, findPlayer, getPlayerId, getPlayers, removePlayer, setOwner, type Result } from '@bitplay/core'
import { getAllEntities, type World } from 'bitecs'
import type { FileKind } from '../../src/format/decode.ts'
import { checkLoadWorld, exportPlayer, hashWorld, importPlayer, loadWorld, saveWorld } from '../../src/index.ts'
import { failure } from './checks.ts'
import { checkState, Dice, insist } from '@bitplay/testing/engine'
import type { Game } from './game.ts'
import { mutate } from './mutations.ts'
import { Simulation } from './simulation.ts'
import { playFreely } from './turn.ts'

type Load = (world: World, bytes: Uint8Array) => Result

const fingerprint = ({ world }: Game) => `${hashWorld(world)} ${getAllEntities(world).join()}`

async function playOn(game: Game, seed: string): Promise<void> {
  for (let i = 0; i < 4; i++) await playFreely(game, `${seed} ${i}`, i === 0 ? 0 : 5)
  insist(checkState(game.world))
  const again = checkLoadWorld(game.world, saveWorld(game.world, { exact: true }))
  if (!again.ok) throw new Error(`its next save was refused. ${again.message}`)
}

/** Loads bytes that may be anything, and returns `ok` or the reason of the refusal. */
export async function tryLoading(game: Game, bytes: Uint8Array, seed: string, load: Load = loadWorld): Promise<string> {
  const before = fingerprint(game)
  const result = load(game.world, bytes)
  if (result.ok) await playOn(game, seed)
  else if (fingerprint(game) !== before) throw new Error(`the refusal ${result.reason} changed the world`)
  return result.ok ? 'ok' : result.reason
}

/** A good file, the call that takes it, and how to get a world that would. */
interface Subject {
  readonly file: Uint8Array
  readonly load: Load
  readonly first: Game
  next(): Game
}

const SUBJECTS: Record<FileKind, (simulation: Simulation, dice: Dice) => Subject> = {
  save(simulation, dice) {
    const file = saveWorld(simulation.game.world, { exact: dice.chance(0.7) })
    function next(): Game {
      const game = simulation.createFreshGame()
      if (dice.chance(0.5)) loadWorld(game.world, file)
      return game
    }
    return { file, load: loadWorld, first: simulation.game, next }
  },
  export(simulation, dice) {
    const { world } = simulation.game
    const save = saveWorld(world, { exact: true })
    const player = dice.pick(getPlayers(world))
    // The level's things bring the other packages' tables into the export, and their ids clash in a fresh world.
    for (const id of ['camp', 'chest', 'gate', 'mine', 'west', 'yard'])
      setOwner(world, findByStableId(world, id), player)
    const [file, id] = [exportPlayer(world, player), getPlayerId(world, player)]
    function next(): Game {
      const game = simulation.createFreshGame()
      if (dice.chance(0.5)) loadWorld(game.world, save)
      removePlayer(game.world, findPlayer(game.world, id))
      return game
    }
    return { file, load: importPlayer, first: next(), next }
  },
}

/** Loads mutations of a file from the seed's simulation, and counts the answers. It rejects at the first fault. */
export async function fuzz(seed: number, cases: number, kind: FileKind): Promise<Record<string, number>> {
  const dice = new Dice(`fuzz ${seed}`)
  const subject = SUBJECTS[kind](await new Simulation(seed).run(30), dice)
  const { file } = subject
  const answers: Record<string, number> = {}
  let game = subject.first
  for (let i = 1; i <= cases; i++) {
    const { bytes, mended, what } = mutate(file, dice, kind)
    try {
      const answer = await tryLoading(game, bytes, `${seed} ${i}`, subject.load)
      answers[answer] = (answers[answer] ?? 0) + 1
      if (answer !== 'ok') continue
      if (!mended && bytes.join() !== file.join()) throw new Error('it loaded under a wrong checksum')
      // A world that took one mutation would blur the blame for the next.
      game = subject.next()
    } catch (cause) {
      throw failure(seed, `mutation ${i} of the ${kind}, ${what}`, cause)
    }
  }
  return answers
}
