import { addCharacter, addPlayer, installCore, setCharacter, setOwner } from '@bitplay/core'
import { installInteraction } from '@bitplay/interaction'
import { addEntity, createWorld } from 'bitecs'
import { expect, test } from 'vitest'
import { addInventory, addInventoryAccess, installInventory, maySeeInventory } from '../src/index.ts'

test("a hook's refusal hides an owned chest, but never the player's own character", () => {
  const world = createWorld()
  installCore(world)
  installInteraction(world)
  installInventory(world)
  const player = addPlayer(world, addEntity(world), { id: 'a' })
  const character = addInventory(world, addCharacter(world, addEntity(world)), { slots: 1 })
  const chest = addInventory(world, addEntity(world), { slots: 1 })
  setCharacter(world, player, character)
  setOwner(world, chest, player)
  const seen = () => ({
    character: maySeeInventory(world, player, character),
    chest: maySeeInventory(world, player, chest),
  })
  expect(seen()).toEqual({ character: true, chest: true })
  addInventoryAccess(world, { maySee: () => false })
  expect(seen()).toEqual({ character: true, chest: false })
})
