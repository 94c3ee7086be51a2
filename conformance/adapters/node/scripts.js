// The engine's `scripts` and `expressions` options: they run the text of the `javascript` dialect.
import { exitIfOurs } from './crashing.js';

/** Marks an expression of a loop or a timer as one of the dialect. */
export const OURS = 'javascript:';

/** Every name is looked up by `read`, and what is assigned is gathered in `written`. */
function execute(body, read, written) {
  const names = new Proxy(written, {
    has: () => true,
    get(target, name) {
      if (name === Symbol.unscopables) return undefined;
      if (Object.hasOwn(target, name)) return target[name];
      const value = structuredClone(read(name));
      // A script may change it in place.
      if (value && typeof value === 'object') target[name] = value;
      return value;
    },
  });
  return new Function(`with (this) { ${body}\n}`).call(names);
}

function evaluate(body, run, scope) {
  return execute(`return (${body}\n)`, run.reader(scope), {});
}

function assign(body, run, scope) {
  const written = {};
  execute(body ?? '', run.reader(scope), written);
  return run.write(scope, written);
}

export function scripts(run) {
  const registered = new Map();
  return {
    register({ id, type, behaviour }) {
      const flow = behaviour.conditionExpression;
      const [language, body] = flow ? [flow.language, flow.body] : [behaviour.scriptFormat, behaviour.script];
      if (!/^(javascript|js)$/i.test(language)) return undefined;
      const isTask = type === 'bpmn:ScriptTask';
      registered.set(id, {
        execute({ id: element, environment, content }, next) {
          // The message of a condition is another element's.
          const scope = { element, environment, content: isTask ? content : undefined };
          let result;
          try {
            result = (isTask ? assign : evaluate)(body, run, scope);
          } catch (error) {
            exitIfOurs(error);
            return next(error);
          }
          return next(null, result);
        },
      });
      return registered.get(id);
    },
    getScript: (_language, { id }) => registered.get(id),
  };
}

export function expressions(run, builtIn) {
  return {
    ...builtIn,
    resolveExpression(text, context, ...rest) {
      if (typeof text !== 'string' || !text.startsWith(OURS))
        return builtIn.resolveExpression(text, context, ...rest);
      const { environment, content } = context;
      return evaluate(text.slice(OURS.length), run, { element: content.id, environment, content });
    },
  };
}
