import * as play from '@bitplay/gameplay'
import * as match from '@bitplay/match'
import * as save from '@bitplay/save'
import { createNetwork } from '@bitplay/testing'
import { Canvas, useFrame } from '@react-three/fiber'
import * as ecs from 'bitecs'
import { createElement as h, StrictMode, useEffect, useRef } from 'react'
import { flushSync } from 'react-dom'
import { createRoot, type Root } from 'react-dom/client'
import * as hooks from '../src/index.ts'
import { createGame } from './game.ts'

const page = globalThis as Record<string, unknown>
let root: Root | undefined

function render(element) {
  root?.unmount()
  root = createRoot(document.body.appendChild(document.createElement('div')))
  flushSync(() => root!.render(h(StrictMode, null, element)))
}

/** Mounts a component for each hook, which logs the values that it commits. */
page.mountProbes = ({ world, parts } = (page.game = createGame())) => {
  const Weather = (page.Weather =
    world === page.game.world && play.createResource(world, 'game.weather', { wind: play.f32() }))
  page.Plain = {}
  const me = play.getLocalPlayer(world)
  const probes = {
    health: () => hooks.useComponent(world, me, parts.combat.Health)?.current,
    query: () => hooks.useQuery(world, [parts.core.Character, page.Plain]).length,
    weather: () => Weather && hooks.useResource(world, Weather).wind,
    inventory: () =>
      hooks
        .useInventory(world, me)
        ?.stacks.map(({ slot, count }) => `${slot}:${count}`)
        .join(),
    prompt: () => hooks.usePrompt(world, me)?.text,
    respawn: () => hooks.useRespawn(world, me)?.secondsLeft,
    match: () => hooks.useMatch(world).phase,
    event: () => hooks.useEvent(world, play.Died, ({ victimPlayerId }) => page.log.push(`died ${victimPlayerId}`)),
  }
  function Probe({ name }) {
    const value = probes[name]()
    useEffect(() => void page.log.push(`${name} ${value}`))
    return null
  }
  page.log = []
  render(Object.keys(probes).map((name) => h(Probe, { name, key: name })))
  return page.log.splice(0)
}

/** What React commits because of a change. */
page.after = (change) => (flushSync(change), page.log.splice(0))
page.unmount = () => root!.unmount()

/** Returns what renders one and the same component with an argument for `use`. `probed` is the latest answer. */
page.probe = (use) => {
  const Probe = ({ argument }) => ((page.probed = use(argument)), null)
  render(null)
  return (argument) => (flushSync(() => root!.render(h(StrictMode, null, h(Probe, { argument })))), page.probed)
}

page.mountClient = () => {
  const [server, client] = [(page.game = createGame()), createGame(false)]
  page.network = createNetwork({ latency: 0.1 })
  play.giveItem(server.world, server.player, 'gold', 5)
  page.network.connect(server.world, server.player, client.world)
  page.network.run(1)
  page.client = client.world
  page.mountProbes(client)
}

/** A scene with a mesh for each character, which the frame loop moves and a hook colours. */
page.mountScene = () => {
  const { world, parts } = (page.game = createGame())
  page.renders = 0
  function Body({ eid }) {
    const mesh = useRef(null)
    const isHurt = hooks.useComponent(world, eid, parts.combat.Health)?.current < 100
    useEffect(() => {
      page.renders++
    })
    useFrame(() => mesh.current.position.fromArray(play.getDrawPosition(world, eid) ?? [0, 0, 0]))
    return h(
      'mesh',
      { ref: mesh, name: `body ${eid}` },
      h('boxGeometry'),
      h('meshBasicMaterial', { color: isHurt ? 'red' : 'white' }),
    )
  }
  function Scene() {
    useFrame((_state, dt) => play.step(world, dt))
    return hooks.useQuery(world, [parts.core.Character]).map((eid) => h(Body, { eid, key: play.getSerial(world, eid) }))
  }
  const onCreated = ({ scene }) =>
    (page.describeScene = () =>
      scene.children.map((each) => `${each.position.x} ${each.material.color.getHexString()}`))
  render(h('div', { style: { width: 64, height: 64 } }, h(Canvas, { onCreated }, h(Scene))))
}

Object.assign(page, { play, ecs, match, save, hooks, createGame, log: [] })
