import { run } from '../src/run.ts'

/** Runs the command, and gives its exit code and its lines. */
export async function bitplay(...args) {
  const [out, err] = [[], []]
  const code = await run(args, { out: (line) => out.push(line), err: (line) => err.push(line) })
  return { code, out, err }
}
