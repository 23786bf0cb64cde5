import * as play from '@bitplay/gameplay'
import { listTables } from '@bitplay/core/plugin'
import { getAllEntities } from 'bitecs'
import { expect, it } from 'vitest'
import * as arms from '../src/index.ts'
import { createRange } from './range.ts'

const WEAPONS: Record<string, Partial<arms.WeaponOptions>> = {
  rifle: {
    automatic: true,
    spread: 0.01,
    heat: { perShot: 0.2, coolTime: 1, spread: 0.1 },
    falloff: { from: 0, to: 9, share: 0.5 },
  },
  sword: { melee: { arc: 2 }, falloff: { from: 0, to: 9, share: 0.5 } },
  rocket: { automatic: true, projectile: { speed: 5, lifetime: 1, blast: { radius: 3 } } },
}

function startFight(weapon: Partial<arms.WeaponOptions>) {
  const range = createRange(weapon, { core: { debug: false } })
  const { player } = range.arm()
  range.addTarget([1.5, 0, 0])
  const fight = () => {
    arms.startFiring(range.world, player)
    range.run(0.15, 0.05)
  }
  fight()
  return { ...range, fight }
}

it.each(Object.entries(WEAPONS))('a %s fights on, whatever number `edit` has left in a column', (_name, weapon) => {
  const { world: sample } = startFight(weapon)
  const columns = listTables(sample)
    .filter(({ name, kind }) => kind !== 'resource' && /^(core|weapons)\./.test(name))
    .flatMap(({ name, fields }) =>
      Object.keys(fields)
        .filter((key) => /^f\d/.test(fields[key].kind))
        .map((key) => [name, key]),
    )
  expect(columns).toContainEqual(['core.character', 'eyeHeight'])
  for (const [name, key] of columns) {
    for (const poison of [NaN, Infinity, -Infinity]) {
      const { world, fight } = startFight(weapon)
      const { table, kind } = listTables(world).find((info) => info.name === name)!
      const rowsOf = (eid: number) =>
        kind === 'pool' ? play.getRows(world, eid, table) : play.has(world, eid, table) ? [eid] : []
      for (const row of getAllEntities(world).flatMap(rowsOf)) {
        play.edit(world, row, table)
        table[key][row] = poison
      }
      for (let i = 0; i < 4; i++) expect(fight, `${name}.${key} = ${poison}`).not.toThrow()
    }
  }
})
