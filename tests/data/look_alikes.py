"""Simulated tables with the layout of files that courses use. No value comes from those files."""

import numpy as np
import pandas as pd

from knn_core.datasets import read_table
from knn_core.tables.evaluation import make_evaluation, predict_every_k

# A column is `name:kind`, `*` marks the target and `x3` repeats a column. Kinds: f decimals,
# i<n> n whole numbers, t<n> n words, and row, id and name. The first word is the number of rows.
HEADERLESS = {
    "wine": "178 *:i3 :fx4 :i50 :fx7 :i900",
    "wdbc": "569 :id *:t2 :fx30",
    "glass": "214 :row :fx9 *:i6",
    "abalone": "900 :t3 :fx7 *:i29",
    "letter": "2000 *:t26 :i16x16",
    "mushroom": "900 *:t2 :t6 :t4 :t10 :t2 :t9 :t2x3 :t12 :t4x6 :t7",
    "zoo": "101 :name :i2x12 :i6 :i2x3 *:i7",
    "cleveland": "303 :i45 :i2 :i4 :i60 :i200 :i2 :i3 :i90 :i2 :f :i3 *:i5",
    "pima": "768 :i15 :i140 :i50 :i50 :i300 :fx2 :i50 *:i2",
    "housing": "506 :fx3 :i2 :fx4 :i9 :i400 :fx3 *:f",
    "adult": "900 :i70 :t8 :i90000 :t16 :i16 :t7 :t14 :t5 :t2 :i90 :t40 *:t2",
    "seeds": "210 :fx7 *:i3",
    "ecoli": "336 :name :fx7 *:t8",
    "mnist": "600 *:i10 :i1x3 :i256x40 :i3 :i1x3",
    "optdigits": "600 :i1 :i17x30 *:i10",
    "votes": "435 *:t2 :t2x16",
    "balance": "625 *:t3 :i5x4",
    "haberman": "306 :i50 :i12 :i30 *:i2",
    "german": "900 :t4 :i40 :t5 :t10 :i9000 :t5 :i4 :t2 *:i2",
    "sonar": "208 :fx60 *:t2",
    "thyroid": "215 *:i3 :i60 :fx4",
}
HEADED = {
    "heart": "303 age:i45 sex:i2 cp:i4 trestbps:i60 chol:i200 fbs:i2 restecg:i3 thalach:i90"
    " exang:i2 oldpeak:f slope:i3 ca:i4 thal:i4 *target:i2",
    "diabetes": "768 Pregnancies:i15 Glucose:i140 BMI:f Age:i50 *Outcome:i2",
    "boston": "506 CRIM:f ZN:f CHAS:i2 NOX:f RM:f RAD:i9 TAX:i400 LSTAT:f *MEDV:f",
    "tips": "244 total_bill:f *tip:f sex:t2 smoker:t2 day:t4 time:t2 size:i6",
    "mtcars": "32 model:name *mpg:f cyl:i3 disp:f hp:i200 wt:f vs:i2 am:i2 gear:i3 carb:i6",
    "insurance": "900 age:i47 sex:t2 bmi:f children:i6 smoker:t2 region:t4 *charges:f",
    "ads": "400 User_ID:id Gender:t2 Age:i43 EstimatedSalary:i120 *Purchased:i2",
    "cancer": "569 id:id *diagnosis:t2 radius_mean:f texture_mean:f area_mean:f",
    "digits": "500 *label:i10 pixel:i256x30",
    "zoo_csv": "101 animal_name:name hair:i2 eggs:i2 milk:i2 legs:i6 catsize:i2 *class_type:i7",
    "glass_csv": "214 RI:f Na:f Mg:f Al:f Fe:f *Type:i6",
    "loan": "614 Loan_ID:id Gender:t2 Married:t2 Income:i9000 Area:t3 *Loan_Status:t2",
    "drug": "200 Age:i60 Sex:t2 BP:t3 Cholesterol:t2 Na_to_K:f *Drug:t5",
    "diamonds": "900 carat:f cut:t5 color:t7 depth:f *price:i9000 x:f y:f z:f",
    "advertising": "200 TV:f Radio:f Newspaper:f *Sales:f",
    "houses": "545 *price:i9000 area:i900 bedrooms:i6 mainroad:t2 furnishing:t3",
    "california": "900 longitude:f latitude:f income:f *median_house_value:f ocean:t5",
    "telecust": "900 region:i3 tenure:i72 age:i60 marital:i2 income:f reside:i8 *custcat:i4",
    "mobile": "900 battery:i1500 blue:i2 ram:i3000 wifi:i2 *price_range:i4",
    "seaborn_titanic": "891 *survived:i2 pclass:i3 sex:t2 age:i70 fare:f class:t3 alone:t2",
    "fish": "159 *Species:t7 Weight:f Length:f Height:f Width:f",
    "bmi": "500 Gender:t2 Height:i60 Weight:i110 *Index:i6",
    "films": "30 电影名称:name 打斗镜头:i100 接吻镜头:i100 *电影类型:t2",
    "students": "80 学号:id 性别:t2 身高:i40 体重:i40 *是否达标:t2",
    "flats": "200 区域:t5 面积:f 楼层:i30 *房价:f 朝向:t4",
}
LAYOUTS = HEADERLESS | HEADED


def simulate(name, seed=0):
    """The table and its target. Features are noisy signs of the target, and share other noise."""
    count, *columns = LAYOUTS[name].split()
    rows, random = int(count), np.random.default_rng(seed)
    hidden, shared = random.normal(size=(2, rows))
    specs = []
    for column in columns:
        heading, kind = column.split(":")
        kind, _, times = kind.partition("x")
        specs += [(heading + str(n) * bool(times), kind) for n in range(int(times or 1))]
    kind = next(kind for heading, kind in specs if heading.startswith("*"))
    answer = pd.qcut(hidden, int(kind[1:]), labels=False) if kind != "f" else None
    unordered = kind[0] == "t" or (kind != "f" and int(kind[1:]) <= 10)
    frame = {}
    for place, (heading, kind) in enumerate(specs, 1):
        title = heading.lstrip("*") if name in HEADED else f"#{place}"
        signal = random.normal(size=50)[answer] if unordered else hidden
        values = signal + 0.3 * shared + random.normal(0, 0.8, rows)
        if heading.startswith("*"):
            target, values = title, hidden
        frame[title] = as_kind(values, kind, random)
    return pd.DataFrame(frame), target


def as_kind(values, kind, random):
    rows = len(values)
    if kind in ("row", "id"):
        return np.arange(1, rows + 1) if kind == "row" else random.integers(10**4, 10**7, rows)
    if kind == "name":
        return ["".join(random.choice(list("abcdefgh"), 9)) for _ in range(rows)]
    if kind == "f":
        return (10 + values).round(2)
    steps = values.argsort().argsort() * int(kind[1:]) // rows
    return steps if kind[0] == "i" else [chr(97 + s % 26) * (1 + s // 26) for s in steps]


def as_table(frame, header=True):
    return read_table(frame.to_csv(index=False, header=header).encode())


def error_rates(problem, seed, k, testing="auto"):
    """For every k up to this one."""
    evaluation = make_evaluation(problem, testing=testing, seed=seed)
    predicted = predict_every_k(problem, evaluation.test_neighbors(k, 2), 0)
    return (predicted != evaluation.truth[:, None]).mean(axis=0)
