import * as play from 'bitplay'
import { rowsOf, stepAfter, type Row } from './row.ts'
import { HOME, NEARBY, type Scene } from './scene.ts'

const none = (): [] => []
const hero = (s: Scene): [number] => [s.hero]
const door = (s: Scene): [number] => [s.door]
const lever = (s: Scene): [number, number] => [s.hero, s.lever]
const gem = (s: Scene): [number, number] => [s.hero, s.give(s.hero)]
const toChest = (s: Scene): [number, number, number] => [...gem(s), s.chest]
const onto = (s: Scene, item: string): [number, number, number, number] => [...toChest(s), s.give(s.chest, item)]
const sword = (s: Scene): [number, number] => [s.hero, s.give(s.hero, 'sword')]
const newDoor = (s: Scene): number => play.addDoor(s.world, s.scrap(), { position: HOME })

function armed(s: Scene): [number, string] {
  play.equipItem(s.world, ...sword(s))
  return [s.hero, 'hand']
}

function zone(s: Scene): number {
  play.addTrigger(s.world, play.addCharacter(s.world, s.scrap(), { position: HOME }))
  return play.addZone(s.world, s.scrap(), { position: HOME, radius: 5 })
}

function holding(s: Scene): [number] {
  play.interact(
    s.world,
    s.hero,
    play.addInteractable(s.world, s.scrap(), { text: 'Hold', position: NEARBY, holdDuration: 9 }),
  )
  return [s.hero]
}

function emptyLike(s: Scene): number {
  const eid = s.scrap()
  play.copyInventoryLayout(s.world, s.chest, eid)
  return eid
}

/** A new inventory with as many stacks as the chest, in no order. */
function jumble(s: Scene): number {
  const eid = emptyLike(s)
  for (let i = 0; i < s.counts.stacks; i++) play.giveItem(s.world, eid, `item.${(i * 7919) % s.counts.stacks}`)
  return eid
}

function takeBack(s: Scene): void {
  const { world } = s
  play.unequipItem(world, s.hero, 'hand')
  for (const who of [s.hero, s.chest]) {
    for (const item of ['gem', 'sword']) play.removeItem(world, who, item, play.countItems(world, who, item))
  }
  for (const dropped of play.findNear(world, HOME, 1, { with: play.inventoryOf(world).Pickup })) s.scrap(dropped)
}

const inventory = [
  ...rowsOf([], {
    addEquipment: (s) => [s.scrap(), { slots: { hand: ['sword'] } }],
    addInventory: (s) => [s.scrap(), { slots: 8 }],
    addInventoryAccess: () => [{ maySee: () => false, mayChange: () => false }],
    addPickup: (s) => [s.scrap(), { position: HOME, item: 'gem' }],
    checkInventoryAccess: (s) => [s.hero, s.chest],
    copyInventoryLayout: (s) => [s.chest, s.scrap()],
    defineItem: (s) => [s.name()],
    getEquipment: hero,
    getInventory: hero,
    getItemDefinition: () => ['gem'],
    getHolder: hero,
    hasStacks: hero,
    isEquipmentCarried: hero,
    itemMatchesTag: () => ['gem', 'gem'],
    maySeeInventory: (s) => [s.hero, s.chest],
    moveEquipment: (s) => [s.hero, s.scrap()],
    onInventoryChanged: () => [() => {}],
    setInventoryTraits: (s) => [s.hero, {}],
  }),
  // An inventory is a list, which one action may pass over.
  ...rowsOf(
    ['stacks'],
    {
      countItems: (s) => [s.hero, 'gem'],
      dropStack: gem,
      equipItem: sword,
      getCarriedWeight: hero,
      getItemIds: none,
      getStacks: hero,
      giveItem: (s) => [s.hero, 'gem'],
      mergeStacks: (s) => onto(s, 'gem'),
      moveAllStacks: (s) => [jumble(s), emptyLike(s)],
      moveStack: toChest,
      placeStack: (s) => [...gem(s), s.hero, { slot: play.getStacks(s.world, s.hero).length }],
      removeItem: (s) => [gem(s)[0], 'gem'],
      removeStack: gem,
      setStackTraits: (s) => [...gem(s), { name: s.name() }],
      requestDropStack: gem,
      requestEquipItem: sword,
      requestMergeStacks: (s) => [s.hero, ...onto(s, 'gem')],
      requestMoveStack: (s) => [s.hero, ...toChest(s)],
      requestSortInventory: (s) => [s.hero, s.hero],
      requestSplitStack: (s) => [s.hero, ...gem(s), 1],
      requestSwapStacks: (s) => [s.hero, ...onto(s, 'sword')],
      requestUnequipItem: armed,
      resizeInventory: (s) => [s.chest, { maxWeight: 1e6 }],
      sortInventory: (s) => [jumble(s)],
      splitStack: (s) => [...gem(s), 1],
      swapStacks: (s) => onto(s, 'sword'),
      takeWhatFits: (s) => [jumble(s), emptyLike(s)],
      transferItem: (s) => [gem(s)[0], s.chest, 'gem'],
      unequipItem: armed,
    },
    takeBack,
  ),
  ...rowsOf(['pickups', 'doors'], { pickupSystem: none, doorSystem: none }),
  stepAfter('one stack changes', [], gem, takeBack),
]

const interaction = rowsOf(
  [],
  {
    addInteractable: (s) => [s.scrap(), { text: 'Pull', position: HOME }],
    addInteractionEffect: (s) => [s.tables.Mark, { action: 'growth.use', text: 'Use', perform: () => play.OK }],
    addTrigger: (s) => [play.addCharacter(s.world, s.scrap(), { position: HOME })],
    addZone: (s) => [s.scrap(), { position: HOME, radius: 5 }],
    cancelHold: holding,
    checkReach: lever,
    findInteractable: hero,
    getCooldown: (s) => [s.lever],
    getHold: holding,
    getOccupants: (s) => [zone(s)],
    getPrompt: lever,
    holdSystem: none,
    interact: lever,
    requestCancelHold: holding,
    requestInteract: lever,
    setInteractableEnabled: (s) => [s.lever, true],
  },
  (s) => play.cancelHold(s.world, s.hero),
)

const locks = rowsOf([], {
  addDoor: (s) => [s.scrap(), { position: HOME }],
  addDoorBlocker: () => [() => false],
  addLock: (s) => [s.scrap()],
  getDoorBoxes: door,
  getDoorMoveEnd: door,
  getDoorState: door,
  getDoorTransform: (s) => [s.door, new Float32Array(16)],
  getLockState: door,
  getOpenAlpha: door,
  isDoorMoving: door,
  isDoorOpen: door,
  isDoorwayOccupied: door,
  linkDoors: (s) => [newDoor(s), newDoor(s)],
  onDoorChanged: (s) => [s.door, () => {}],
  operateDoor: (s) => [newDoor(s), 'open', { by: s.hero }],
  operateLock: (s) => [newDoor(s), 'lock'],
  setDoorState: (s) => [newDoor(s), { open: true }],
})

export const thingRows: readonly Row[] = [...inventory, ...interaction, stepAfter('a new zone', [], zone), ...locks]
