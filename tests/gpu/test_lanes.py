"""Lanes on the real GPUs of this machine."""


def test_all_devices_are_the_visible_ones(cuassay):
    first = cuassay.run("gpu_fixture", "--devices", "all").rows()[0]
    cuassay.env["CUDA_VISIBLE_DEVICES"] = first["gpu_uuid"]
    (row,) = cuassay.run("gpu_fixture", "--devices", "all").rows()
    assert row["status"] == "ok"
    for name in ("device", "gpu_uuid", "pci_bus_id"):
        assert row[name] == first[name] != ""
    assert "there is no GPU 1" in cuassay.run("gpu_fixture", "--devices", "1", code=2).err


def test_the_acceptance_scenario_passes(cuassay):
    assert "Passed" in cuassay.run("acceptance.yaml", "--devices", "all").out
