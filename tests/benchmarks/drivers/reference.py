from conformance import __version__
from refengine import Engine, State, load


class Driver:
    title = f"refengine {__version__}"
    empty_task = "task"
    declarations = ""

    def __init__(self, xml, process="main"):
        self.engine, self.process = Engine(), process
        self.engine.deploy(load(xml.encode()))

    def nodes(self):
        return len(self.engine.processes[self.process].nodes)

    def start(self, variables=None):
        return self.engine.start(self.process, variables)

    def commit(self, instance, variables):
        self.engine.set(instance, variables)

    def signal(self, instances):
        self.engine.signal("go")

    def completed(self, instance):
        return instance.completed

    def has_ended(self, instance):
        return instance.state is State.COMPLETED
