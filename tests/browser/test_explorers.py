import shutil

from playwright.sync_api import expect


def test_predictions_plots_and_explorers(lab):
    page = lab.run(
        "from cardkit.probability import *\n"
        "from cardkit.widgets import explore_deals, explore_draw, predict\n"
        "guess = predict('How often?', 'probability')\nguess",
        "guess.reveal(Deal([13, 13], Draw(0).deck[9:35]).count('spades')[2, 2])",
        "explore_draw()",
        "explore_deals(Draw(5), 'aces', seed=1)",
        "plot_distribution(Draw(1).count('red'), alt='Its own.')",
        "import matplotlib.pyplot as plt\n"
        "plot_distribution(Draw(1).count('red'), alt='On my axes.', ax=plt.subplots()[1])",
    )
    question, result, law, deals, own, given = map(page.locator(".jp-OutputArea").nth, range(6))
    expect(own.get_by_alt_text("Its own.")).to_be_visible()
    expect(given.get_by_alt_text("On my axes.")).to_be_visible()

    expect(result).to_contain_text("once you have predicted")
    assert "40.7" not in result.inner_html()
    question.get_by_label("Your prediction").fill("50")
    question.get_by_label("Your prediction").press("Enter")
    expect(result).to_contain_text("9.3 percentage points lower")

    # The same <img> takes each new picture, so nothing flickers.
    image = law.locator("img").element_handle()
    law.get_by_role("slider", name="wanted in the hand").press("ArrowLeft")
    expect(law.get_by_alt_text("Exactly 3 wanted cards in a hand of 13: 28.6%")).to_be_visible()
    assert image.evaluate("img => img.isConnected && img.alt.startsWith('Exactly 3')")
    deals.get_by_role("button", name="Deal 100", exact=True).click()
    expect(deals.get_by_alt_text("After 101 deals")).to_be_visible()

    lab.run_all()
    expect(deals.get_by_alt_text("After 1 deal.")).to_be_visible()
    expect(result).to_contain_text("9.3 percentage points lower")


def test_a_slider_shows_a_long_value_whole_and_closes_quietly(lab):
    page = lab.run("from cardkit.widgets import explore\nexplore(dict, idea=['even or higher'])")
    errors = []
    page.on("pageerror", lambda error: errors.append(error.message))
    expect(page.get_by_role("slider", name="idea")).to_be_visible()
    assert page.locator(".widget-readout").evaluate("e => e.scrollWidth <= e.clientWidth")
    lab.run_all()
    expect(page.get_by_role("slider", name="idea")).to_be_visible()
    lab.close_notebook()
    assert [message for message in errors if "querySelectorAll" in message] == []


def test_a_prediction_outlives_its_kernel_but_stays_with_its_notebook(lab):
    page = lab.run("from cardkit.widgets import predict\npredict('How many?')")
    page.get_by_label("Your prediction").fill("12")
    page.get_by_label("Your prediction").press("Enter")
    expect(page.locator(".ck")).to_contain_text("Your prediction: 12")
    lab.page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    shutil.copy(lab.here / "try.ipynb", lab.here / "copy.ipynb")
    lab.open(f"{lab.here.name}/copy.ipynb")
    expect(page.get_by_role("button", name="Lock it in")).to_be_visible()
    lab.open(f"{lab.here.name}/try.ipynb")
    expect(page.locator(".ck")).to_contain_text("Your prediction: 12")
