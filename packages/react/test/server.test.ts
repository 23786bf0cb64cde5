import * as play from '@bitplay/gameplay'
import { createWorld } from 'bitecs'
import { createElement } from 'react'
import { renderToString } from 'react-dom/server'
import { expect, test } from 'vitest'
import * as hooks from '../src/index.ts'
import { createGame } from './game.ts'

test('every hook renders on the server, and leaves nothing behind in the world', () => {
  const { world, parts } = createGame()
  play.giveItem(world, play.getLocalPlayer(world), 'gold', 3)
  let heard = 0
  function Hud() {
    const me = hooks.useLocalPlayer(world)
    hooks.useEvent(world, play.Damaged, () => heard++)
    const shown = [
      hooks.useComponent(world, me, parts.combat.Health)?.current,
      hooks.useQuery(world, [parts.core.Character]).length,
      hooks.useInventory(world, me)?.stacks[0].count,
      hooks.usePrompt(world, me)?.text ?? 'none',
      hooks.useRespawn(world, me)?.phase,
      hooks.useMatch(world).phase,
      hooks.useScoreboard(world).players.length,
    ]
    return shown.join()
  }
  expect(renderToString(createElement(Hud))).toBe('100,2,3,none,alive,warmUp,2')
  play.applyDamage(world, play.getLocalPlayer(world), { amount: 1 })
  expect(heard).toBe(0)
})

test.each(['useInventory', 'usePrompt', 'useRespawn', 'useMatch', 'useScoreboard'])(
  '%s names the package that the world lacks',
  (hook) => {
    const world = createWorld()
    play.installCore(world)
    expect(() => renderToString(createElement(() => (hooks[hook](world, 0), null)))).toThrow(/install[A-Z]/)
  },
)
