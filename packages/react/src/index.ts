export { useComponent, useLocalPlayer, useQuery, useResource } from './entities.ts'
export { useEvent } from './events.ts'
export {
  useInventory,
  useMatch,
  usePrompt,
  useRespawn,
  useScoreboard,
  type InventoryView,
  type PromptView,
  type RespawnView,
} from './features.ts'
export { useWorldState } from './use-state.ts'
