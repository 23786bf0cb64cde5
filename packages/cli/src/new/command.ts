import { fileURLToPath } from 'node:url'
import type { Command } from '../command.ts'
import { parseFlags } from '../flags.ts'
import { checkFolder, writeProject } from './project.ts'

/** `bitplay new`. */
export const create: Command = {
  help: [
    'bitplay new FOLDER',
    '  Writes a small multiplayer game into a new or empty folder, with Vite, TypeScript and Phaser.',
  ],

  async run(args, { out }) {
    const { positionals } = parseFlags('new', args, {})
    if (positionals.length !== 1) {
      throw new Error(`new takes one folder, such as my-game, but got ${positionals.length}`)
    }
    const [folder] = positionals
    await checkFolder(folder)
    // A package may import itself by name, wherever it is installed.
    await writeProject(folder, fileURLToPath(new URL('.', import.meta.resolve('bitplay/package.json'))))
    const enter = folder === '.' ? [] : [`  cd ${/^[\w./-]+$/.test(folder) ? folder : `"${folder}"`}`]
    for (const line of ['Your game is ready. To play it:', '', ...enter, '  npm install', '  npm run dev']) out(line)
  },
}
