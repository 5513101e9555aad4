import pytest

from device_agent.web.options import Options
from device_agent.web.site import Site


def test_a_bare_url_is_a_phone_and_options_change_it():
    assert Options.parse("web://") == Options(390, 844, touch=True)
    url = "web://?size=1280x800&touch=0&scale=2&locale=zh-CN&headed=1"
    assert Options.parse(url) == Options(1280, 800, False, 2, "zh-CN", True)


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("web://?sise=1x1", "unknown option 'sise'"),
        ("web://?size=wide", "size must be WIDTHxHEIGHT"),
        ("web://?scale=nan", "scale must be a number"),
        ("web://?touch", "touch must be 0 or 1"),
        ("web://?touch=1&touch=0", "given twice"),
        ("web://firefox", "a browser is named web://"),
    ],
)
def test_a_malformed_url_is_refused(url, complaint):
    with pytest.raises(ValueError, match=complaint):
        Options.parse(url)


@pytest.mark.parametrize(
    ("app", "url", "foreign"),
    [
        ("https://www.example.com/", "https://login.example.com/in", ""),
        ("https://example.com/", "https://example.org/", "example.org"),
        ("https://example.co.uk/", "https://other.co.uk/", "other.co.uk"),
        ("http://192.0.2.1/", "http://198.51.2.1/", "198.51.2.1"),
        ("https://example.com/", "about:blank", ""),
    ],
)
def test_a_site_includes_its_sibling_hosts(app, url, foreign):
    assert Site(app).foreign_host(url) == foreign


def test_only_the_apps_own_origin_is_left_out():
    site = Site("http://example.com:80/shop/")
    assert site.shorten("http://example.com/cart?n=1") == "/cart?n=1"
    assert site.shorten("http://example.com:8000/cart") == "http://example.com:8000/cart"


def test_an_app_needs_a_web_address():
    with pytest.raises(ValueError, match="no web address"):
        Site("com.example.shop")
