"""What Compose reads from the files."""

import pytest
from files import CLUSTER, HTTPS, configure


@pytest.mark.parametrize("settings", ["", HTTPS, CLUSTER], ids=["plain", "https", "cluster"])
def test_every_hall_is_private_and_confined(tmp_path, settings):
    services = configure(tmp_path, settings)["services"]
    halls = [service for service in services.values() if "build" in service]
    assert len(halls) == (2 if settings == CLUSTER else 1)
    for hall in halls:
        assert hall["environment"]["BOARDHALL_PRIVATE"] == "true"
        assert hall["read_only"] and hall["cap_drop"] == ["ALL"]
        assert hall["build"] == {"context": str(tmp_path), "dockerfile": "docker/Dockerfile"}
    published = [name for name, service in services.items() if "ports" in service]
    assert published == ["proxy" if settings else "hall"]
    for service in services.values():
        assert service["restart"] == "unless-stopped"
        assert "max-size" in service["logging"]["options"]


@pytest.mark.parametrize("name", ["HALL_DOMAIN", "HALL_DATABASE_PASSWORD", "HALL_BUS_PASSWORD"])
def test_a_missing_setting_is_named(tmp_path, name):
    with pytest.raises(AssertionError, match=f"write {name}="):
        configure(tmp_path, CLUSTER.replace(name, "OTHER"))


def test_settings_saved_by_notepad_are_read(tmp_path):
    settings = (
        "\ufeffBOARDHALL_PASSWORD='żółw $5 #1'\r\nHALL_PORT=9000\r\nBOARDHALL_PRIVATE=false\r\n"
    )
    hall = configure(tmp_path, settings)["services"]["hall"]
    # `config` doubles a dollar sign, so that its output can be read again.
    assert hall["environment"]["BOARDHALL_PASSWORD"].replace("$$", "$") == "żółw $5 #1"
    assert hall["environment"]["BOARDHALL_PRIVATE"] == "false"
    assert hall["environment"]["BOARDHALL_LISTEN"] == "0.0.0.0:9000"
    assert [(port["published"], port["target"]) for port in hall["ports"]] == [("9000", 9000)]


@pytest.mark.parametrize("settings", [HTTPS, CLUSTER], ids=["https", "cluster"])
def test_the_proxy_is_on_a_network_with_ipv6(tmp_path, settings):
    def has_ipv6(more):
        config = configure(tmp_path, settings + more)
        (network,) = config["services"]["proxy"]["networks"]
        return config["networks"][network].get("enable_ipv6")

    assert has_ipv6("")
    assert not has_ipv6("HALL_IPV6=false\n")
