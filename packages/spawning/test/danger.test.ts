import { random } from '@bitplay/core'
import { expect, test } from 'vitest'
import { addSpawnDanger, addSpawnTerm, explainSpawn, findBestStarts, openCrowd, spawn } from '../src/index.ts'
import { addWalls, createMatch, join, standAt, startAt, succeeded } from './match.ts'

test('a start in danger loses even to one in view, whatever its score, and the explanation names the danger', () => {
  const world = createMatch()
  addWalls(world, 50)
  standAt(world, 0)
  const [seen, hidden] = [10, 90].map((x) => startAt(world, x))
  const { player } = join(world)
  addSpawnTerm(world, (start) => (start === hidden ? 1e6 : 0))
  const remove = addSpawnDanger(world, ([x]) => x > 50, { name: 'rocket' })
  expect(succeeded(explainSpawn(world, player)).starts).toMatchObject([
    { ruledOut: undefined, endangeredBy: undefined },
    { ruledOut: 'in-danger', endangeredBy: 'rocket' },
  ])
  expect(findBestStarts(world, player)).toEqual([seen])
  expect(
    openCrowd(world).chooseSafest(player, [
      [90, 0],
      [10, 0],
    ]),
  ).toBe(1)
  remove()
  expect(findBestStarts(world, player)).toEqual([hidden])
})

test('a start in danger is used when no other has room', () => {
  const world = createMatch()
  standAt(world, 0)
  const [, free] = [0, 20].map((x) => startAt(world, x))
  addSpawnDanger(world, ([x]) => x === 20)
  expect(spawn(world, join(world).player)).toMatchObject({ start: free, blocked: false })
})

test('a crowd asks for each character, and only about starts that could win', () => {
  const world = createMatch()
  const starts = Array.from({ length: 50 }, (_, i) => startAt(world, i * 2))
  const [a, b] = [join(world), join(world)]
  let asked = 0
  addSpawnDanger(world, ([x], character) => ++asked > 0 && character === b.character && x > 0)
  const crowd = openCrowd(world)
  succeeded(crowd.chooseStart(a.player))
  expect(asked).toBeLessThanOrEqual(2)
  expect(crowd.listBestStarts(b.player)).toEqual([starts[0]])
  expect(crowd.listBestStarts(a.player)).toEqual(starts)
})

test('the quick choice and the explanation agree', () => {
  for (let seed = 0; seed < 150; seed++) {
    const world = createMatch({ core: { seed }, preferHidden: seed % 3 > 0 })
    const place = (): number => Math.floor(random(world) * 12) * 5
    if (seed % 2 === 0) addWalls(world, 22, 41)
    for (let i = 0; i < 5; i++) startAt(world, place())
    for (let i = 0; i < seed % 5; i++) standAt(world, place())
    const [centre, radius] = [place(), place()]
    addSpawnDanger(world, ([x]) => Math.abs(x - centre) <= radius)
    const { player } = join(world)
    expect(findBestStarts(world, player)).toEqual(succeeded(explainSpawn(world, player)).candidates)
  }
})
