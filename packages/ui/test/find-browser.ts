import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** The browser that a setting names, or else the first of these on PATH. An empty setting means none. */
export function findBrowser(setting: string, names: readonly string[]): string {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)))
  return process.env[setting] ?? onPath.find((file) => existsSync(file)) ?? ''
}
