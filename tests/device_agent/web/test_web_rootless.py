import pytest

from device_agent.driver import TargetMoved

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.slow
@pytest.mark.parametrize("emptying", ["document.open()", "document.documentElement.remove()"])
async def test_a_page_with_no_root_element_is_empty_until_it_is_written(launch, pages, emptying):
    pages.bodies["/next"] = pages.when_released("")
    page = await launch(f"""<button onclick="rewrite()">Go</button><script>
        async function rewrite() {{
          {emptying};
          await fetch('/next');
          document.write('<button onclick="this.innerText = 2">1</button>');
          document.close();
        }}</script>""")
    await page.tap("Go", timeout=0.3)
    assert page.lines == []
    await page.do(scroll={"direction": "DIRECTION_DOWN"}, timeout=0.1)
    pages.release.set()
    await page.until(lambda: page.lines == ["1"])
    await page.tap("1")
    assert page.lines == ["2"]


async def test_a_press_is_still_guarded_after_the_document_was_written_anew(launch):
    page = await launch(
        """<button onclick="document.write(next.innerHTML); document.close()">Go</button>
        <template id=next><p>Cart</p><br><button onmouseover="veil.hidden = false">Keep</button>
        <div id=veil hidden style="position:fixed;inset:0">Offer</div></template>""",
        "web://?size=800x600&touch=0",
    )
    await page.tap("Go")
    with pytest.raises(TargetMoved, match="Offer"):
        await page.tap("Keep")
