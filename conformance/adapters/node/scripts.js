// The engine's `scripts` option: runs the conditions and scripts of the `javascript` dialect.

/** Every name is looked up in `variables`, and one that is not there is an error. */
function run(body, variables) {
  const names = new Proxy(variables, {
    has: () => true,
    get(target, name) {
      if (name === Symbol.unscopables) return undefined;
      if (!Object.hasOwn(target, name)) throw new ReferenceError(`${name} is not defined`);
      return target[name];
    },
  });
  return new Function(`with (this) { ${body}\n}`).call(names);
}

function script(action) {
  return {
    execute({ environment }, next) {
      let result;
      try {
        result = action(environment.variables.data);
      } catch (error) {
        return next(error);
      }
      return next(null, result);
    },
  };
}

export function scripts(write) {
  const registered = new Map();
  return {
    register({ id, type, behaviour }) {
      const flow = behaviour.conditionExpression;
      const [language, body] = flow ? [flow.language, flow.body] : [behaviour.scriptFormat, behaviour.script];
      if (!/^(javascript|js)$/i.test(language)) return undefined;
      const assign = (variables) => {
        const copy = structuredClone(variables);
        run(body ?? '', copy);
        write(copy);
      };
      const evaluate = (variables) => run(`return (${body}\n)`, variables);
      registered.set(id, script(type === 'bpmn:ScriptTask' ? assign : evaluate));
      return registered.get(id);
    },
    getScript: (_language, { id }) => registered.get(id),
  };
}
