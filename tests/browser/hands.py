"""Ways to work a page: with a mouse, or by keyboard alone."""

from playwright.sync_api import expect

MOST_TABS = 200


class Mouse:
    def __init__(self, page):
        self.page = page

    def open(self, name):
        """One of the pages in the navigation."""
        self.follow(name, within=self.page.get_by_role("navigation", name="Pages"), exact=False)
        expect(self.page.locator(".tabs [aria-current]")).to_contain_text(name)
        self.page.wait_for_load_state()

    def press(self, name, within=None):
        self.use((within or self.page).get_by_role("button", name=name, exact=True))

    def follow(self, name, within=None, exact=True):
        self.use((within or self.page).get_by_role("link", name=name, exact=exact))

    def unfold(self, text):
        self.use(self.page.locator("summary", has_text=text))

    def use(self, control):
        self._ready(control).click()

    def tick(self, control):
        self._ready(control).check()

    def type(self, label, text):
        self._field(label).fill(text)

    def choose(self, label, option):
        self._field(label).select_option(label=option)

    def card(self, text):
        return self.page.get_by_role("article", name=text)

    def menu(self, text):
        """Opens the actions of a memory in a list."""
        self.use(self.card(text).locator("summary"))
        return self.card(text)

    def add(self, text):
        if not self._ready(self.page.locator("#count")).page.locator("#adding[open]").count():
            self.unfold("Add one")
        self.type("What should assistants know?", text)
        self.press("Add")

    def hear(self, announcement):
        expect(self.page.locator("#announcement")).to_contain_text(announcement)

    def _field(self, label):
        return self._ready(self.page.get_by_label(label, exact=True))

    def _ready(self, control):
        """In this order: until the control shows, it is the page before that has loaded and settled."""
        expect(control).to_be_visible()
        self.page.wait_for_load_state()
        expect(self.page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
        return control


class Keyboard(Mouse):
    def use(self, control):
        self._reach(self._ready(control))
        self.page.keyboard.press("Enter")

    def tick(self, control):
        if self._ready(control).get_attribute("type") == "radio":
            self._reach(self.page.locator(f"[name={control.get_attribute('name')}]:checked"))
            self._repeat("ArrowDown", control.is_checked)
        else:
            self._reach(control)
            self.page.keyboard.press("Space")

    def type(self, label, text):
        self._reach(self._field(label))
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.press("Backspace")
        self.page.keyboard.type(text)

    def choose(self, label, option):
        self._reach(field := self._field(label))
        self.page.keyboard.press("Home")
        self._repeat("ArrowDown", lambda: field.evaluate("field => field.selectedOptions[0].label") == option)

    def _reach(self, control):
        is_behind = "control => !!(control.compareDocumentPosition(document.activeElement) & 4)"
        key = "Shift+Tab" if control.evaluate(is_behind) else "Tab"
        self._repeat(key, lambda: control.evaluate("control => control === document.activeElement"))

    def _repeat(self, key, is_there):
        for _ in range(MOST_TABS):
            if is_there():
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"{key} does not get there")
